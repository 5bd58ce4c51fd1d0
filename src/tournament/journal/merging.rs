//! Writes the journals of a tournament's shares of entrants as one.

use std::collections::HashSet;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde::de::IgnoredAny;

use super::archive::Archive;
use super::errors::BadJournal;
use super::header::Header;
use super::identity;
use super::lines::{Amendment, CheckLine, JournalLine, ReviewLine, WarningLine, line};
use super::reader::Reader;
use crate::base::files;
use crate::base::files::{create_private, shown};
use crate::base::log::LogLines;

/// An entrant that several have, such as a baseline that plays alone, keeps its games of the first.
pub fn merge(paths: &[PathBuf], target: &Path) -> Result<()> {
    let (first, others) = paths.split_first().ok_or(BadJournal::NoneNamed)?;
    let mut joined = latest_header(first)?;
    let mut merged = BufWriter::new(create_private(target)?);
    let mut header = Reader::open(first)?.header()?;
    header.plan.share = None;
    merged.write_all(&header.into_line())?;
    let mut lines = LogLines::new(files::open(first)?);
    lines.advance()?;
    while lines.advance()? {
        add(lines.bytes(), &mut merged)?;
    }

    for path in others {
        let known: HashSet<String> =
            joined.plan.players().iter().map(|entrant| entrant.name.clone()).collect();
        let header = latest_header(path)?;
        let [first, second] = [first, path].map(|path| shown(path));
        ensure!(
            (&header.plan.deals, &header.plan.earlier_stages)
                == (&joined.plan.deals, &joined.plan.earlier_stages),
            "{first} and {second} do not have the same deals; raise --games alike in every shard"
        );
        identity::join(&mut joined, header).map_err(|cause| BadJournal::NotOneTournament {
            first,
            second,
            cause: cause.into(),
        })?;
        merged.write_all(&line("amendment", &Amendment::of(&joined.plan.entrants)))?;

        let mut reader = Reader::open(path)?;
        reader.header()?;
        while let Some(next) = reader.next_line::<IgnoredAny>()? {
            let is_new = match next {
                JournalLine::Game(game) => game.players.iter().any(|name| !known.contains(name)),
                JournalLine::Warning(WarningLine { name, .. })
                | JournalLine::Review(ReviewLine { name, .. })
                | JournalLine::Check(CheckLine { name, .. }) => !known.contains(&name),
                JournalLine::Amendment(_) | JournalLine::Redo(_) | JournalLine::Points(_) => false,
            };
            if is_new {
                add(reader.lines.bytes(), &mut merged)?;
            }
        }
    }
    Ok(merged.flush()?)
}

/// With its amendments, and as that of the whole tournament.
fn latest_header(path: &Path) -> Result<Header, BadJournal> {
    let mut reader = Reader::open(path)?;
    let mut header = reader.header()?;
    Archive::default().read(&mut reader, &mut header)?;
    header.plan.share = None;
    Ok(header)
}

/// A journal's last line may lack its newline.
fn add(line: &[u8], merged: &mut impl Write) -> std::io::Result<()> {
    merged.write_all(line.trim_ascii_end())?;
    merged.write_all(b"\n")
}
