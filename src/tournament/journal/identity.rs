//! Whether two plans are the same tournament, and if not, what differs.

use serde_json::{Map, Value, json};

use super::errors::Difference;
use super::fingerprint;
use super::header::Header;
use crate::base::text::{printable, quoted, shortened};
use crate::config::{Format, flag_name};
use crate::games::Contest;
use crate::games::program::Description;
use crate::tournament::entrant::Entrant;
use crate::tournament::plan::Plan;

/// Everything but the entrants, under the names that users know.
fn settings(header: &Header) -> Map<String, Value> {
    let Header { plan, words, .. } = header;
    let mut settings = Map::new();
    for (key, value) in [
        ("game", json!(plan.game.name())),
        ("breaker", json!(plan.game.breaker)),
        ("seed", json!(plan.seed)),
        ("format", json!(plan.format)),
        ("games", json!(plan.deals.to_string())),
        ("deals after a tie", json!(plan.tie_deals)),
        ("shard", json!(plan.shard.or(plan.share))),
        ("only", json!(plan.only)),
    ] {
        settings.insert(key.to_owned(), value);
    }
    for (key, value) in json!(plan.penalty).as_object().into_iter().flatten() {
        settings.insert(flag_name(key), value.clone());
    }
    settings.extend(plan.terms.by_flag());
    settings.insert("sandbox".to_owned(), plan.has_sandbox().into());
    settings.insert("opening".to_owned(), plan.opening().into());
    // A run that was short of memory may go on with more.
    settings.shift_remove("memory");
    if let Some(program) = plan.game.program.as_ref() {
        // Its `about` may be corrected.
        let Description { seats, better, rank_by, forfeit_score, ejects, .. } =
            &program.description;
        let described = json!({
            "seats": seats, "better": better, "rank_by": rank_by, "forfeit_score": forfeit_score,
            "ejects": ejects
        });
        settings.insert("game's description".to_owned(), described);
        for (key, value) in plan.rules.iter() {
            settings.insert(format!("rule {}", quoted(key)), value.clone());
        }
        return settings;
    }
    // The hash stands for the word lists, in whatever order their words were given.
    for (key, value) in plan.rules.iter().filter(|(_, value)| !value.is_array()) {
        settings.insert(key.to_owned(), value.clone());
    }
    settings.insert("word lists' hash".to_owned(), json!(words));
    settings
}

fn shown(value: Option<&Value>) -> String {
    match value {
        Some(Value::String(text)) => printable(&shortened(text, 70)),
        Some(Value::Null) => "none".to_owned(),
        None => "left out".to_owned(),
        Some(value) => printable(&shortened(&value.to_string(), 200)),
    }
}

/// In a gauntlet, or a league that is played alone, nobody's schedule depends on who else plays, so
/// the entrants may differ. In a league of pairs, the second may have more players after the first's.
pub fn check_same(first: &Header, second: &Header) -> Result<(), Difference> {
    let one = settings(first);
    let mut other = settings(second);
    if is_extension(&first.plan, &second.plan) {
        other.insert("games".to_owned(), one["games"].clone());
    }
    for key in one.keys().chain(other.keys()) {
        if one.get(key) != other.get(key) {
            return Err(Difference::Setting {
                key: key.clone(),
                first: shown(one.get(key)),
                second: shown(other.get(key)),
            });
        }
    }
    let is_alone = matches!(first.dimensions.contest, Contest::Alone { .. });
    let has_same_numbers = first.plan.earlier_stages == second.plan.earlier_stages
        || is_extension(&first.plan, &second.plan);
    if !is_alone && !has_same_numbers {
        return Err(Difference::Extensions);
    }
    let is_open = match first.plan.format {
        Format::League => is_alone,
        Format::Gauntlet => true,
        Format::Knockout => false,
    };
    let [earlier, later] = [first, second].map(|header| names(header.plan.players()));
    if is_open
        || earlier == later
        || (first.plan.is_league_of_pairs() && later.starts_with(&earlier))
    {
        return Ok(());
    }
    Err(Difference::Players)
}

/// The baselines at a gauntlet's tables have a part in the number of every game.
pub fn check_same_opponents(first: &Plan, second: &Plan) -> Result<(), Difference> {
    if first.opponents() == second.opponents() {
        return Ok(());
    }
    let [first, second] = [first, second].map(|plan| shown(Some(&json!(plan.opponents()))));
    Err(Difference::Setting { key: "baseline".to_owned(), first, second })
}

/// Whether the second has all the deals of the first under the same numbers, and then more.
fn is_extension(first: &Plan, second: &Plan) -> bool {
    let later_stages = second.earlier_stages.strip_prefix(&first.earlier_stages[..]);
    let (Some(last), Some([next, ..])) = (first.stage(), later_stages) else { return false };
    last.deals == next.deals && last.tables <= next.tables
}

fn names(entrants: &[Entrant]) -> Vec<&String> {
    entrants.iter().map(|entrant| &entrant.name).collect()
}

/// Adds the second journal's entrants to the first's.
pub fn join(first: &mut Header, second: Header) -> Result<(), Difference> {
    check_same_opponents(&first.plan, &second.plan)?;
    let has_fewer_players = second.plan.earlier_stages == first.plan.earlier_stages
        && second.plan.players().len() < first.plan.players().len();
    if has_fewer_players || is_extension(&second.plan, &first.plan) {
        check_same(&second, first)?;
    } else {
        check_same(first, &second)?;
        first.plan.deals = second.plan.deals;
        first.plan.earlier_stages = second.plan.earlier_stages;
        first.dimensions = second.dimensions;
    }
    if first.has_other_program_than(second.program.as_ref()) {
        return Err(Difference::Rules);
    }
    // One that was missing takes the place that the second gives it.
    let later = names(&second.plan.entrants);
    first.plan.entrants.retain(|entrant| !entrant.is_missing() || !later.contains(&&entrant.name));
    for entrant in second.plan.entrants {
        match first.plan.entrants.iter_mut().find(|known| known.name == entrant.name) {
            None => first.plan.entrants.push(entrant),
            Some(_) if entrant.is_missing() => {}
            Some(known)
                if !known.is_same_program(&entrant) || fingerprint::differ(known, &entrant) =>
            {
                return Err(Difference::Program(entrant.name));
            }
            Some(_) => {}
        }
    }
    first.plan.put_missing_last();
    Ok(())
}
