//! Tsuro as the list of games has it.

use super::strategies::Course;
use super::survivor::Survivor;
use super::{Rules, Tsuro, Variant};
use crate::base::Stream;
use crate::games::{BadSetting, Contest, Definition, Named, Sample, Setting};
use crate::protocol::TableGame;

impl Definition for Tsuro {
    const NAME: &str = "tsuro";
    const TITLE: &str = "Tsuro";
    const OPPONENT: &str = "second-s";

    type Game = Self;
    type Settings = Rules;

    fn rules(settings: &Rules) -> Result<Rules, BadSetting> {
        Ok(*settings)
    }

    fn contest(_settings: &Rules) -> Result<Contest, BadSetting> {
        Ok(Contest::at_tables_of(Self::SEATS))
    }

    fn strategies() -> Vec<Named<Self>> {
        vec![
            Named::new("first-s", Course::First),
            Named::new("second-s", Course::Second),
            Named::new("third-s", Course::Third),
            Named::new("survivor", Survivor),
        ]
    }

    fn summary(rules: &Rules) -> Option<String> {
        Some(format!("the {} variant", rules.variant))
    }

    /// The course's fixed deal would make every game of a league the same.
    fn adjust(variant: Setting) -> Option<Setting> {
        Some(Setting { league_default: Some("league"), ..variant })
    }

    fn sample(chance: &mut Stream) -> Sample<Rules> {
        let variant = chance.one_of([Variant::Course, Variant::League, Variant::League]);
        Sample { settings: Rules { variant }, too_slow: &[] }
    }
}
