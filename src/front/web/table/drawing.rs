//! One position as SVG, and the buttons with which a person picks a move.

use maud::{Markup, html};

use crate::front::html::svg::element;
use crate::front::seated::Drawing;
use crate::games::drawing::{Area, Canvas, Figure, Look, Pick, Shape};

/// Beyond these a move is typed, since nobody would find it among so many buttons.
const MOST_BUTTONS: usize = 400;

pub fn svg(Drawing { canvas: Canvas { width, height }, background, pieces }: &Drawing) -> Markup {
    html! {
        svg viewBox={ "0 0 " (width) " " (height) } aria-hidden="true" {
            (figures(background))
            @for (piece, is_new) in pieces { g.fresh[*is_new] { (figures(piece)) } }
        }
    }
}

fn figures(figures: &[Figure]) -> Markup {
    html! {
        @for Figure { at: (x, y), shapes } in figures {
            g transform={ "translate(" (x) " " (y) ")" } { @for shape in shapes { (element(shape)) } }
        }
    }
}

/// The `shapes` fit a square of this `side`.
pub fn icon(shapes: &[Shape], side: i32) -> Markup {
    html! {
        svg viewBox={ (-side / 2) " " (-side / 2) " " (side) " " (side) } aria-hidden="true" {
            @for shape in shapes { (element(shape)) }
        }
    }
}

/// The drawing of this `number`, under a button for each of the `picks` that is a place on it.
/// Those that have been `made` are marked.
pub fn with_places(drawing: &Drawing, number: usize, picks: &[&Pick], made: &[&Pick]) -> Markup {
    let Canvas { width, height } = drawing.canvas;
    let places = picks.iter().enumerate().filter_map(|(place, pick)| match pick.look {
        Look::Place(own, area) if own == number => Some((place, &pick.label, area)),
        _ => None,
    });
    html! {
        div.drawing style={ "--width:" (width) ";--height:" (height) } {
            (svg(drawing))
            @for pick in made {
                @if let Look::Place(own, area) = pick.look && own == number { span.made style=(position(area, drawing.canvas)) {} }
            }
            // The Tab key stops at only the first, and the arrow keys lead to the others.
            @for (order, (place, label, area)) in places.enumerate() {
                button.pick.place name="pick" value=(place) aria-label=(label) style=(position(area, drawing.canvas))
                    tabindex=[(order > 0).then_some(-1)] {}
            }
        }
    }
}

fn position(Area { centre: (x, y), width, height }: Area, canvas: Canvas) -> String {
    let percent = |part: i32, whole: i32| 100.0 * f64::from(part) / f64::from(whole);
    let [left, width] = [x - width / 2, width].map(|part| percent(part, canvas.width));
    let [top, height] = [y - height / 2, height].map(|part| percent(part, canvas.height));
    format!("left:{left:.2}%;top:{top:.2}%;width:{width:.2}%;height:{height:.2}%")
}

/// For those of the `picks` that are no place.
pub fn buttons(picks: &[&Pick]) -> Markup {
    html! {
        @for (place, pick) in picks.iter().enumerate().take(MOST_BUTTONS) {
            @match &pick.look {
                Look::Words => button.pick name="pick" value=(place) { (pick.label) },
                Look::Icon(shapes) => button.pick.icon name="pick" value=(place) title=(pick.label) {
                    span.spoken { (pick.label) }
                    (icon(shapes, Look::ICON_SIDE))
                },
                Look::Place(..) => {},
            }
        }
    }
}
