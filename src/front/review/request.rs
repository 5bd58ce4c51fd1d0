//! `pegboard review`

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use super::games::Games;
use super::mistakes::GameReview;
use super::players::Reviews;
use super::text;
use crate::base::log::copy_pipes;
use crate::base::{Observer, Unwatched};
use crate::config::headings::OUTPUT;
use crate::config::{GivenRules, only_rules_of};
use crate::front::replay::WantedGame;
use crate::front::solving::lists::ListsUsed;
use crate::front::solving::rows::{MAX_ROWS, read_rows};
use crate::front::solving::threads::ThreadFlags;
use crate::front::solving::{guessing_games, lists};
use crate::games::GameName;
use crate::games::guessing::display::judgement::Judged;
use crate::games::guessing::solver::{Appraiser, Review};
use crate::games::guessing::{Kind, Rules};
use crate::tournament::Results;

#[derive(clap::Args)]
#[command(override_usage = "pegboard review [OPTIONS] <GAME> <ROW>...
       pegboard review [OPTIONS] <JOURNAL>...
       pegboard review [OPTIONS] <JOURNAL> --game <N>")]
#[command(after_help = "Examples:
  pegboard review mastermind --secret 3632 1122 1344 3526 3632
  pegboard review wordle crane=-Y--G horse=-GG-G forge=GGGGG
  pegboard review class.jsonl --player ann
  pegboard review othello.jsonl --game 3 --program 'python3 othello.py'")]
#[command(mut_args = |flag| only_rules_of(&guessing_games(), flag))]
pub struct ReviewRequest {
    /// A guessing game and each guess as CODE=SCORE, or a tournament's journals
    #[arg(value_name = "GAME ROW... | JOURNAL", required = true)]
    subjects: Vec<String>,
    /// The game's secret, so that the guesses need no scores
    #[arg(long, value_name = "CODE", conflicts_with = "player")]
    secret: Option<String>,
    /// Review only this player of a journal, and show where it lost most
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Find where this game of a journal was lost, if it is an open game for two
    #[arg(long, value_name = "N", conflicts_with = "secret")]
    game: Option<u64>,
    /// The command of that game's program, since nothing in a journal is run
    #[arg(long, value_name = "COMMAND", requires = "game")]
    program: Option<String>,
    #[command(flatten)]
    threads: ThreadFlags,
    /// Print the review as one JSON value
    #[arg(long, help_heading = OUTPUT)]
    json: bool,
    #[command(flatten)]
    rules: GivenRules,
}

/// A review in both its forms.
struct Reviewed {
    text: String,
    fields: Value,
    words: Option<ListsUsed>,
}

impl ReviewRequest {
    pub fn answer(self, observer: &dyn Observer) -> Result<String> {
        let Self { subjects, secret, player, game, program, threads, json, mut rules } = self;
        let Reviewed { text, mut fields, words } = match subjects[0].parse::<GameName>() {
            Ok(name) => {
                ensure!(game.is_none(), "--game is for a journal; give that in place of {name}");
                ensure!(player.is_none(), "--player is for a journal; leave it out");
                review_game(
                    Kind::of(name.name())?,
                    &subjects[1..],
                    secret.as_deref(),
                    &mut rules,
                    &threads,
                    observer,
                )?
            }
            Err(not_a_game) => {
                let mut journals = Vec::from_iter(subjects.iter().map(PathBuf::from));
                ensure!(
                    journals[0].exists(),
                    "{not_a_game}. There is no journal of that name either"
                );
                let has_rules = secret.is_some() || rules.keys().next().is_some();
                ensure!(!has_rules, "a journal has its own rules and secrets; leave them out");
                let _copies = copy_pipes(&mut journals)?;
                if game.is_some() {
                    ensure!(journals.len() == 1, "--game is for one journal; leave the others out");
                    let wanted = WantedGame::new(game, player);
                    let review =
                        GameReview::new(&journals[0], &wanted, program.as_deref(), observer)?;
                    Reviewed { text: review.text(), fields: json!(review), words: None }
                } else {
                    review_journals(&journals, player.as_deref(), &threads, observer)?
                }
            }
        };
        if !json {
            return Ok(text + &words.map(|words| words.to_string()).unwrap_or_default());
        }
        if let Some(words) = words {
            fields["words"] = json!(words);
        }
        Ok(format!("{fields}\n"))
    }
}

fn review_game(
    game: Kind,
    typed: &[String],
    secret: Option<&str>,
    given: &mut GivenRules,
    threads: &ThreadFlags,
    observer: &dyn Observer,
) -> Result<Reviewed> {
    let mut rules = Rules::new(game, &lists::settings(given, game, observer)?)?;
    let words = ListsUsed::new(given, &rules);
    let rows = read_rows(&rules, typed, secret)?;
    if rows.len() > rules.max_guesses {
        // It was played under some higher limit, so no row is known to be the last chance.
        rules.max_guesses = MAX_ROWS;
    }
    let secret = secret.map(|secret| rules.parse_secret(secret)).transpose()?;
    let known = secret.map_or(rows.clone(), |secret| vec![rules.scoring.row(&secret, &secret)]);
    let is_widened = rules.widen_for(&known);
    if is_widened {
        observer.remark("The secret is not among the answers, so it counts as one more.");
    }
    let rules = Arc::new(rules);
    let judged = threads.run(|effort| {
        let appraiser = Appraiser::new(&rules, effort)?;
        let mut review = Review::new(&appraiser);
        let judge = |count| Judged::new(&mut review, &rules, &rows[..count], None);
        Ok(Vec::from_iter((1..=rows.len()).map_while(judge)))
    })?;
    let moves = Vec::from_iter(judged.iter().map(|guess| &guess.graded));
    let fields = json!({
        "solved": rows.iter().any(|row| row.solved),
        "lost": moves.iter().map(|graded| graded.lost).sum::<f64>(),
        "luck": moves.iter().map(|graded| graded.luck).sum::<f64>(),
        "widened": is_widened,
        "moves": moves,
    });
    Ok(Reviewed { text: text::game(&rules, &judged), fields, words })
}

fn review_journals(
    journals: &[PathBuf],
    player: Option<&str>,
    threads: &ThreadFlags,
    observer: &dyn Observer,
) -> Result<Reviewed> {
    let Results { plan, standings, .. } = Results::read(journals, &Unwatched)?;
    let games = Games::read(journals, &plan, &standings, player)?;
    let reviews = threads
        .run(|effort| Ok(Reviews::new(&games, &games.appraiser(effort)?, None, observer)?))?;
    let words = ListsUsed::from("the journal's".to_owned(), &games.rules);
    Ok(Reviewed { text: text::players(&reviews), fields: json!(reviews), words })
}
