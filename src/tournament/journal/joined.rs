//! The journals of one tournament, such as those of its shards, read as one.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::archive::Archive;
use super::errors::BadJournal;
use super::header::Header;
use super::identity;
use super::reader::Reader;
use crate::base::Observer;
use crate::base::files::shown;
use crate::base::text::quoted;
use crate::config::Root;

pub struct Joined {
    pub header: Header,
    pub archive: Archive,
    /// The journals, and the files that their runs have read.
    pub inputs: Vec<PathBuf>,
    pub root: Option<Root>,
}

impl Joined {
    pub fn read(paths: &[PathBuf], observer: &dyn Observer) -> Result<Self, BadJournal> {
        let mut archive = Archive::default();
        let mut inputs = paths.to_vec();
        let mut joined: Option<Header> = None;
        let mut redos_by_journal = Vec::new();
        let mut root = None;
        let mut journal_ends = Vec::new();
        for path in paths {
            let mut reader = Reader::open(path)?;
            let mut header = reader.header()?;
            // A report is on the whole tournament, whichever shards it is given.
            (header.plan.shard, header.plan.share) = (None, None);
            redos_by_journal.push(archive.read(&mut reader, &mut header)?);
            journal_ends.push(archive.seat_count());
            let real_path = path.canonicalize().unwrap_or_default();
            inputs.extend(header.inputs.iter().map(|input| real_path.with_file_name(input)));
            let folder = header.root.as_ref().map(|root| real_path.with_file_name(root));
            root = root.or(folder.as_deref().map(Root::new));
            let Some(first) = &mut joined else {
                joined = Some(header);
                continue;
            };
            identity::join(first, header).map_err(|difference| {
                let (first, second) = (shown(&paths[0]), shown(path));
                BadJournal::NotOneTournament { first, second, cause: Box::new(difference) }
            })?;
        }
        archive.count_games(paths, &journal_ends)?;
        let mut header = joined.ok_or(BadJournal::NoneNamed)?;
        // Joining may have added entrants, and the schedule must have room for them.
        header.dimensions = header.plan.dimensions(Some(header.dimensions.deals))?;

        for name in partly_redone(&redos_by_journal) {
            observer.warn(&format!(
                "{} was redone in only some of these journals; if it had changed, run every shard \
                 with --redo",
                quoted(&name)
            ));
        }
        Ok(Self { header, archive, inputs, root })
    }
}

/// The players who were redone more often in one journal than in another.
fn partly_redone(redos_by_journal: &[Vec<String>]) -> Vec<String> {
    let names: BTreeSet<&String> = redos_by_journal.iter().flatten().collect();
    let mut partly_redone = Vec::new();
    for name in names {
        let mut counts = BTreeSet::new();
        for redos in redos_by_journal {
            counts.insert(redos.iter().filter(|&redone| redone == name).count());
        }
        if counts.len() > 1 {
            partly_redone.push(name.clone());
        }
    }
    partly_redone
}
