//! Hashes that tell whether something has changed.

use sha2::{Digest, Sha256};

pub fn short_hash(bytes: &[u8]) -> String {
    in_hex(&Sha256::digest(bytes)[..6])
}

pub fn in_hex(bytes: &[u8]) -> String {
    let digits = bytes.iter().flat_map(|byte| [byte >> 4, byte & 15]);
    digits.filter_map(|digit| char::from_digit(digit.into(), 16)).collect()
}
