//! A tournament file, read whole: its description, its entrants and its marks.

use std::path::Path;

use anyhow::{Result, bail, ensure};

use super::entrants::entrants;
use super::marks;
use super::marks::Mark;
use crate::base::files::{lies_in, shown};
use crate::base::text::{printable, quoted};
use crate::base::{Observer, Unwatched};
use crate::config::{Flags, Mistakes, Offer, Plays, Reading, RunDescription, Shard};
use crate::process::sandbox;
use crate::tournament::{Entrant, check_names};

pub struct Class {
    pub description: RunDescription,
    pub entrants: Vec<Entrant>,
    pub marks: Vec<Mark>,
    pub reading: Reading,
    pub part: Part,
}

/// How much of a class's work one run does.
#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    All,
    /// It has only this share of the students.
    Shard(Shard),
    /// It plays nothing, and marks what the shards have played.
    Joining,
}

impl Class {
    /// The error lists every mistake that can be found before anything runs.
    pub fn read<O: Offer>(
        path: &Path,
        flags: Flags<O>,
        reading: Reading,
        observer: &dyn Observer,
    ) -> Result<Self> {
        ensure!(
            !path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("csv")),
            "{} is a roster; name it as the `roster` of a tournament file, which also gives the `game`",
            shown(path)
        );
        let (mut description, mut mistakes) = RunDescription::of_file(path, flags, reading)?;
        // Students grade themselves on Windows and macOS too.
        if reading == Reading::WithoutClass && !sandbox::is_available() {
            description.settings.terms.no_sandbox = true;
        }
        let entrants = entrants(&description, &mut mistakes, observer)?;
        let marks = marks::read(&description.tables.marks, &mut mistakes);
        let class = Self { description, entrants, marks, reading, part: Part::All };
        if mistakes.count() > 0 {
            class.foresee(&mut mistakes);
            return Err(mistakes.into_error());
        }
        ensure!(
            !class.entrants.is_empty(),
            "{} has no players; add a `roster`, a [[player]] or a folder among its `submissions`",
            shown(path)
        );
        if reading == Reading::Whole {
            class.refuse_empty()?;
        }
        class.warn_if_seed_is_readable(path, observer);
        Ok(class)
    }

    /// Adds the errors that opening the run would report, since it will not be opened.
    fn foresee(&self, mistakes: &mut Mistakes) {
        let Self { description, entrants, marks, .. } = self;
        let rules = description.game.built_in().map_or(Ok(()), |game| {
            game.ruleset(&description.rules.settings(&*game, &Unwatched)?)?;
            Ok(())
        });
        let baselines = match description.tables.lack_a_player {
            true => Ok(()),
            false => marks::check_baselines(marks, entrants),
        };
        let checks = [check_names(entrants).map_err(Into::into), baselines, rules];
        for mistake in checks.into_iter().filter_map(Result::err) {
            mistakes.add_last(description.blame(mistake));
        }
    }

    /// The students are dealt out in turn, and every shard has the baselines.
    pub fn keep_only(&mut self, shard: Shard) {
        let mut places = 0..;
        self.entrants.retain(|entrant| {
            entrant.is_baseline || places.next().is_some_and(|place| shard.is_dealt(place))
        });
        self.part = Part::Shard(shard);
    }

    pub fn students(&self) -> impl Iterator<Item = &Entrant> {
        self.entrants.iter().filter(|entrant| !entrant.is_baseline)
    }

    /// If nobody has anything to run, the mistake is most likely the instructor's.
    fn refuse_empty(&self) -> Result<()> {
        if let Some(Entrant { name, plays: Plays::Missing(reason), .. }) = self.students().next()
            && self.students().all(Entrant::is_missing)
        {
            bail!("no entrant has anything to run; for {}, {}", quoted(name), printable(reason));
        }
        Ok(())
    }

    /// A sandbox lets a player read its own folder, so a tournament file in there gives the seed away.
    fn warn_if_seed_is_readable(&self, file: &Path, observer: &dyn Observer) {
        let Self { description, entrants, .. } = self;
        let holds_the_file = |entrant: &&Entrant| {
            matches!(entrant.plays, Plays::Command(_))
                && lies_in(file, &entrant.folder(description.base()))
        };
        if description.settings.terms.sandbox
            && description.line_of("seed").is_some()
            && let Some(entrant) = entrants.iter().find(holds_the_file)
        {
            let (name, file) = (quoted(&entrant.name), shown(file));
            observer.warn(&format!(
                "{name} can read the seed in {file}; give each player a `dir` of its own"
            ));
        }
    }
}
