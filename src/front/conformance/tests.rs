//! Every game conforms. That a broken game is noticed is tested in `referee/audit`.

use super::playing::Totals;
use super::trial::Trial;
use crate::base::Key;
use crate::games::{AnyGame, GameName, Settings};

const TRIALS: u64 = 120;

#[test]
fn every_game_conforms_in_every_role() {
    for game in GameName::all() {
        let game = AnyGame::from(game);
        let (mut others, mut makers) = (Totals::default(), Totals::default());
        for number in 0..TRIALS {
            let trial = Trial::draw(Some(&game), &Settings::default(), Key::from_seed("1"), number);
            let totals = if trial.game.breaker.is_some() { &mut makers } else { &mut others };
            if let Err(failure) = trial.play(totals) {
                panic!("{game}, trial {number}: {}\n{}", failure.flaw, failure.moves);
            }
        }
        assert!(others.answers + makers.answers > 2 * TRIALS as usize, "{game} hardly moved");
        assert!(!game.has_roles() || makers.answers > 50, "{game} had no maker");
    }
}

/// A journal keeps the settings that a ruleset spells out, and a resumed run reads them again.
#[test]
fn settings_that_are_spelt_out_give_the_same_rules() {
    for game in GameName::all() {
        let mut chance = Key::from_seed("1").stream();
        for settings in [Settings::default(), game.sample(&mut chance).settings] {
            let first = game.ruleset(&settings).unwrap();
            let second = game.ruleset(&first.settings()).unwrap();
            assert_eq!(first.settings(), second.settings(), "{game}");
            assert_eq!(first.contest(), second.contest(), "{game}");
            assert_eq!(first.vocabulary().words_hash(), second.vocabulary().words_hash(), "{game}");
            assert!(
                second.strategy(second.opponent().unwrap()).is_ok(),
                "{game} lacks its OPPONENT"
            );
        }
    }
}
