//! Connect Four as the list of games has it.

use super::lookahead::Lookahead;
use super::{ConnectFour, Rules};
use crate::games::search::Searches;
use crate::games::{BadSetting, Contest, Definition, Named};
use crate::protocol::TableGame;

impl Definition for ConnectFour {
    const NAME: &str = "connect-four";
    const TITLE: &str = "Connect Four";
    const OPPONENT: &str = "lookahead";
    const HAS_SECRETS: bool = false;
    const OPENING: u32 = 4;
    const SEARCHES: Option<Searches<Self>> = Some(Searches::ALL);

    type Game = Self;
    /// Where the rules are plain values, they can serve as the settings too.
    type Settings = Rules;

    fn rules(settings: &Rules) -> Result<Rules, BadSetting> {
        Ok(settings.clone())
    }

    fn contest(_settings: &Rules) -> Result<Contest, BadSetting> {
        Ok(Contest::at_tables_of(Self::SEATS))
    }

    fn strategies() -> Vec<Named<Self>> {
        vec![Named::new("lookahead", Lookahead)]
    }
}
