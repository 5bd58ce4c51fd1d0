//! A journal's first line, which says what tournament it holds.

use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::errors::Damage;
use super::fingerprint::{Hashes, ProgramVersion};
use super::lines::line;
use super::seal;
use crate::games::{AnyGame, Contest, Deals, Ruleset};
use crate::protocol::decode;
use crate::tournament::bad_entrant::check_names;
use crate::tournament::plan::{Dimensions, Plan};

/// The newest format that this release reads, and the one that it writes.
pub const VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
struct HeaderLine {
    version: u64,
    words: Option<String>,
    /// How many secrets there are, in a run that plays them all. If absent, the rules are asked.
    #[serde(skip_serializing_if = "Option::is_none")]
    secrets: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    program_files: Option<Hashes>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    inputs: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    root: Option<String>,
    #[serde(flatten)]
    plan: Plan,
}

/// What a journal says about its tournament. It is enough for the standings, so reading one does
/// not build the game's rules, and does not depend on this release's word lists.
pub struct Header {
    /// Its rules have every default spelt out.
    pub plan: Plan,
    /// A hash of the word lists that it was played with, which also pins the built-in ones.
    pub words: Option<String>,
    /// Only a game that is a program has one.
    pub(super) program: Option<ProgramVersion>,
    /// The paths of the files that its runs have read, from the journal's own folder.
    pub(super) inputs: Vec<String>,
    /// The same for what the entrants' folders are relative to, if it has a tournament file.
    pub(super) root: Option<String>,
    pub dimensions: Dimensions,
}

impl Header {
    pub fn contest(&self) -> &Contest {
        &self.dimensions.contest
    }

    /// A program's command runs in `base`.
    pub fn new(plan: &Plan, ruleset: &dyn Ruleset, dimensions: &Dimensions, base: &Path) -> Self {
        Self {
            plan: Plan { rules: ruleset.settings(), ..plan.clone() },
            words: ruleset.vocabulary().words_hash(),
            program: ProgramVersion::of(&plan.game, base),
            inputs: Vec::new(),
            root: None,
            dimensions: dimensions.clone(),
        }
    }

    pub(super) fn parse(text: &str) -> Result<Self, Damage> {
        let HeaderLine { words, secrets, program_files, inputs, root, mut plan, .. } =
            decode(text)?;
        check_names(&plan.entrants)?;
        plan.put_missing_last();
        let dimensions = plan.dimensions(secrets)?;
        let fields: Value = decode(text)?;
        if fields.get(seal::KEY).is_some_and(|written| *written != seal::of(&fields)) {
            return Err(Damage::BrokenSeal);
        }
        let command = plan.game.program.as_ref().map(|program| program.command.clone());
        let program =
            command.zip(program_files).map(|(command, files)| ProgramVersion { command, files });
        Ok(Self { plan, words, program, inputs, root, dimensions })
    }

    /// Whether the program of `game`, which runs in the current folder, is another version.
    pub fn was_played_with_other_than(&self, game: &AnyGame) -> bool {
        self.has_other_program_than(ProgramVersion::of(game, Path::new("")).as_ref())
    }

    pub(super) fn has_other_program_than(&self, other: Option<&ProgramVersion>) -> bool {
        self.program.as_ref().zip(other).is_some_and(|(own, other)| !own.is_same_as(other))
    }

    pub(super) fn into_line(self) -> Vec<u8> {
        let Self { plan, words, program, inputs, root, dimensions } = self;
        let program_files = program.map(|program| program.files);
        let secrets = (plan.deals == Deals::AllSecrets).then_some(dimensions.deals);
        let mut fields = json!(HeaderLine {
            version: VERSION,
            words,
            secrets,
            program_files,
            inputs,
            root,
            plan
        });
        fields[seal::KEY] = seal::of(&fields).into();
        line("header", &fields)
    }
}
