//! The report's standings: a league's table with its intervals drawn, or a knockout's bracket.

use std::collections::{BTreeSet, HashMap};

use maud::{Markup, html};

use super::markup::name;
use super::viewer::Viewer;
use super::{bracket, paths};
use crate::base::text::figure;
use crate::front::report::reviewed::Reviewed;
use crate::front::report::standings::{cells, notes, title};
use crate::front::review::Reviews;
use crate::games::Better;
use crate::tournament::{Figures, Penalty, Plan, Ranking, Results, Row};

/// The columns that a phone has room for.
const ESSENTIAL: [&str; 6] =
    [title::RANK, title::PLAYER, POINTS, title::MEAN, title::RATING, title::SHARE];
/// The columns that hold words. The others hold numbers.
const TEXTS: [&str; 3] = [title::PLAYER, title::LEAD, title::FAULTS];
/// In a smaller league, every player is on the axis.
const MIN_ROWS_FOR_OUTLIERS: usize = 5;
/// How far an estimate may lie from the middle of the field, in widths of the field's middle half.
const OUTLIER_DISTANCE: f64 = 3.5;
const POINTS: &str = "Points";
const WITHOUT_LUCK: &str = "Without luck";

pub fn section(results: &Results, reviews: Option<&Reviews>, viewer: &Viewer) -> Markup {
    let Results { plan, standings, .. } = results;
    let cards = Cards::new(plan);
    let mut notes = notes(standings);
    for warning in &standings.warnings {
        notes += &format!("Warning: {warning}.\n");
    }
    html! {
        @match &standings.ranking {
            Ranking::Rows(rows) => (League { results, reviews, rows, cards: &cards }.table()),
            Ranking::Rounds(_) => (bracket::knockout(standings, &cards, viewer)),
        }
        @if !notes.is_empty() {
            ul.notes { @for line in paths::cut(&notes).lines() { li { (line) } } }
        }
    }
}

/// The number of each entrant's card in the section on players. They go by name, since the order of
/// the roster would tell who is behind a name that is meant to hide it.
pub struct Cards<'a>(HashMap<&'a str, usize>);

impl<'a> Cards<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        let names = BTreeSet::from_iter(plan.entrants.iter().map(|entrant| entrant.name.as_str()));
        Self(names.into_iter().zip(1..).collect())
    }

    pub fn number(&self, player: &str) -> usize {
        self.0.get(player).copied().unwrap_or(0)
    }

    pub fn link(&self, player: &str) -> Markup {
        html! { a href={ "#player-" (self.number(player)) } { (name(player)) } }
    }
}

/// A player's mean, rating or share, and the ends of its interval.
struct Estimate {
    value: f64,
    low: f64,
    high: f64,
}

impl Estimate {
    fn of(row: &Row) -> Self {
        let (value, [low, high]) = row.figures.estimate();
        Self { value, low, high }
    }
}

/// The scale on which all the intervals are drawn.
#[derive(Clone, Copy)]
struct Axis {
    least: f64,
    most: f64,
}

impl Axis {
    /// A few hopeless players would squeeze all the other bars, so they are left off the axis.
    /// There must be at least one row.
    fn new(rows: &[Row]) -> Self {
        let last = rows.len() - 1;
        let mut middle_half = Self { least: f64::INFINITY, most: f64::NEG_INFINITY };
        middle_half.stretch_to(&Estimate::of(&rows[last / 4]));
        middle_half.stretch_to(&Estimate::of(&rows[last * 3 / 4]));
        let centre = middle_half.least.midpoint(middle_half.most);
        let reach = OUTLIER_DISTANCE * (middle_half.most - middle_half.least);

        let mut axis = middle_half;
        for estimate in rows.iter().map(Estimate::of) {
            if rows.len() < MIN_ROWS_FOR_OUTLIERS || (estimate.value - centre).abs() <= reach {
                axis.stretch_to(&estimate);
            }
        }
        axis
    }

    fn stretch_to(&mut self, estimate: &Estimate) {
        for point in [estimate.value, estimate.low, estimate.high] {
            if point.is_finite() {
                self.least = self.least.min(point);
                self.most = self.most.max(point);
            }
        }
    }

    /// How far along the axis a point is drawn.
    fn percent(self, point: f64) -> f64 {
        if self.most > self.least {
            (100.0 * (point - self.least) / (self.most - self.least)).clamp(0.0, 100.0)
        } else {
            50.0
        }
    }
}

struct League<'a> {
    results: &'a Results,
    reviews: Option<&'a Reviews>,
    rows: &'a [Row],
    cards: &'a Cards<'a>,
}

impl League<'_> {
    fn table(&self) -> Markup {
        let Some(first) = self.rows.first() else { return html! { p { "Nobody is ranked." } } };
        let axis = Axis::new(self.rows);
        let is_rated = matches!(first.figures, Figures::Rating { .. });
        html! {
            div #league {
                div.card {
                    table.league {
                        @if !self.results.standings.complete { caption { "Provisional ranks" } }
                        thead {
                            tr {
                                @for (title, _) in self.cells(first) {
                                    (heading(title))
                                    @if title == title::INTERVAL { (axis_heading(axis, is_rated)) }
                                }
                            }
                        }
                        tbody { @for row in self.rows { (self.row(row, axis)) } }
                    }
                }
                (self.key(&first.figures))
            }
        }
    }

    fn is_graded(&self) -> bool {
        self.results.plan.penalty == Penalty::Forfeits
    }

    fn key(&self, figures: &Figures) -> Markup {
        html! {
            p.faint.key {
                @match figures {
                    Figures::Rating { .. } => "Each dot is a player's rating, and higher is better. ",
                    Figures::Share { .. } => {
                        "Each dot is a player's share of the points against the baselines. "
                    },
                    Figures::Guesses { .. } => {
                        "Each dot is a player's mean number of guesses, and lower is better. "
                    },
                    Figures::Score { .. } => {
                        "Each dot is a player's mean score, and "
                        @if self.results.plan.better_mean() == Better::Higher { "higher" } @else { "lower" }
                        " is better. "
                    },
                }
                "Its bar is the 95% interval, and a hollow dot lies off the scale. "
                "A lead is over the next row, with its 95% margin, and is clear when it is beyond chance."
            }
            @if self.is_graded() {
                p.faint.key {
                    @if let Some(given) = self.results.points.first() {
                        "The points are out of " (given.out_of) ", as " code { "pegboard grade" } " last gave them."
                    } @else {
                        "For the points, run " code { "pegboard grade" } "."
                    }
                    @if self.reviews.is_some() { " The mean that its marks go by is the one without luck." }
                }
            }
        }
    }

    /// The column of faults is left out unless somebody in the league has one.
    fn cells(&self, row: &Row) -> Vec<(&'static str, String)> {
        let mut cells = cells(row, self.rows);
        if self.rows.iter().all(|row| row.faults.is_empty() && row.forgiven == 0) {
            cells.retain(|(title, _)| *title != title::FAULTS);
        }
        if self.is_graded()
            && self.reviews.is_some()
            && let Some(place) = cells.iter().position(|(title, _)| *title == title::MEAN)
        {
            let mean = match Reviewed::of(&row.name, self.results, self.reviews) {
                Reviewed::Yes(review) => figure(review.expected_mean),
                Reviewed::No(_) | Reviewed::NotExpected => String::new(),
            };
            cells.insert(place, (WITHOUT_LUCK, mean));
        }
        if !self.results.points.is_empty()
            && let Some(place) = cells.iter().position(|(title, _)| *title == title::PLAYER)
        {
            let points =
                self.results.points.iter().find_map(|given| *given.points.get(&row.name)?);
            cells.insert(
                place + 1,
                (POINTS, points.map(|points| points.to_string()).unwrap_or_default()),
            );
        }
        cells
    }

    fn row(&self, row: &Row, axis: Axis) -> Markup {
        let mut entrants = self.results.plan.entrants.iter();
        let is_baseline = entrants.any(|entrant| entrant.is_baseline && entrant.name == row.name);
        html! {
            tr data-name=(row.name) {
                @for (title, text) in self.cells(row) {
                    @if title == title::PLAYER {
                        th.text scope="row" {
                            (self.cards.link(&row.name))
                            @if is_baseline { span.badge { "baseline" } }
                        }
                    } @else {
                        @let is_text = TEXTS.contains(&title);
                        td.text[is_text].extra[!ESSENTIAL.contains(&title)].figure[!is_text] { (text) }
                    }
                    @if title == title::INTERVAL {
                        td { (interval_bar(&Estimate::of(row), axis, &text)) }
                    }
                }
            }
        }
    }
}

fn heading(title: &str) -> Markup {
    html! {
        th.text[TEXTS.contains(&title)].extra[!ESSENTIAL.contains(&title)] scope="col" { (title) }
    }
}

fn axis_heading(Axis { least, most }: Axis, is_rated: bool) -> Markup {
    let decimals = if is_rated { 0 } else { 2 };
    html! {
        th.axis scope="col" {
            div {
                span { (format!("{least:.decimals$}")) }
                span { (format!("{most:.decimals$}")) }
            }
        }
    }
}

fn interval_bar(estimate: &Estimate, axis: Axis, label: &str) -> Markup {
    let low = axis.percent(estimate.low);
    let high = axis.percent(estimate.high);
    let value = axis.percent(estimate.value);
    let is_beyond = !(axis.least..=axis.most).contains(&estimate.value);
    html! {
        div.interval.beyond[is_beyond] role="img" aria-label=(label) title=(label)
            style=(format!("--low:{low:.1}%;--high:{high:.1}%;--value:{value:.1}%")) {}
    }
}
