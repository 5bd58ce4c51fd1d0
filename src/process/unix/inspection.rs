//! Holds what a sandboxed family uses against its limits.

use rustix::process::Pid;

use super::procfs;
use super::search::Member;
use super::storage::Holdings;
use crate::process::private_folder::PrivateFolder;
use crate::process::sandbox::limits::{
    ExceededLimit, MEMORY_SHARES, MOST_PROCESSES, MOST_TEMPORARY, MOST_THREADS,
};

pub fn inspect(
    members: &[Member],
    memory_bytes: u64,
    folder: &PrivateFolder,
) -> Result<(), ExceededLimit> {
    if members.len() > MOST_PROCESSES {
        return Err(ExceededLimit::Processes);
    }
    if members.iter().map(|member| member.threads.len()).sum::<usize>() > MOST_THREADS {
        return Err(ExceededLimit::Threads);
    }
    // A process whose first thread has exited shows its memory and files only through the others.
    let processes: Vec<Pid> =
        members.iter().filter_map(|member| member.threads.last().copied()).collect();
    inspect_memory(&processes, memory_bytes)?;
    inspect_files(&processes, folder)
}

fn inspect_memory(processes: &[Pid], most_each: u64) -> Result<(), ExceededLimit> {
    let mut total = 0;
    for &process in processes {
        let memory = procfs::memory(process);
        if memory > most_each {
            return Err(ExceededLimit::Memory(most_each));
        }
        total += memory;
    }
    // That sum counts a page once for each process that shares it. The exact sum is slow to get.
    let most = most_each.saturating_mul(MEMORY_SHARES);
    if total > most && processes.iter().copied().map(procfs::fair_memory).sum::<u64>() > most {
        return Err(ExceededLimit::TotalMemory(most));
    }
    Ok(())
}

fn inspect_files(processes: &[Pid], folder: &PrivateFolder) -> Result<(), ExceededLimit> {
    folder.disk.look();
    let mut holdings = Holdings::default();
    holdings.add_folder(folder.root(), MOST_TEMPORARY).map_err(|_| ExceededLimit::HiddenFiles)?;
    for &process in processes {
        for file in procfs::open_deleted_files(process) {
            holdings.add(&file);
        }
    }
    if holdings.taken.exceeds(MOST_TEMPORARY) {
        Err(ExceededLimit::TemporaryFiles)
    } else if folder.disk.ration().is_some_and(|ration| holdings.taken.exceeds(ration)) {
        Err(ExceededLimit::FilledDisk)
    } else {
        Ok(())
    }
}
