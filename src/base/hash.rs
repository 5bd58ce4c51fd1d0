//! Hashes that tell whether something has changed.

use sha2::{Digest, Sha256};

pub fn short_hash(bytes: &[u8]) -> String {
    in_hex(&Sha256::digest(bytes)[..6])
}

pub fn in_hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}
