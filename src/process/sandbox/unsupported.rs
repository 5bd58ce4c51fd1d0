//! Stands in for `linux/` on other systems, where the sandbox is refused.

use std::io;
use std::process::Command;

#[cfg(unix)]
use rustix::process::Pid;

use super::Sandbox;
use crate::process::private_folder::PrivateFolder;

const WAY_TO_LINUX: &str =
    if cfg!(windows) { "WSL 2 or a virtual machine" } else { "a virtual machine" };

#[derive(Debug, thiserror::Error)]
#[error("the sandbox needs Linux. For code that you do not trust, use {WAY_TO_LINUX}")]
pub struct Unsupported;

pub fn check_kernel() -> Result<(), Unsupported> {
    Err(Unsupported)
}

pub fn shortcomings() -> Option<String> {
    None
}

pub enum Confinement {}

#[cfg(unix)]
impl Confinement {
    pub fn start_broker(self, _group: Pid) -> io::Result<Option<Pid>> {
        match self {}
    }
}

impl Sandbox {
    pub(in crate::process) fn confine(
        &self,
        _command: &mut Command,
        _folder: &PrivateFolder,
    ) -> io::Result<Confinement> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
