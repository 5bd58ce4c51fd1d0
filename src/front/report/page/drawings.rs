//! A replay's table as SVG. The script hides what a turn does not show.

use std::collections::HashMap;

use maud::{Markup, html};

use super::markup::name;
use crate::base::text::printable;
use crate::front::html::svg::element;
use crate::games::drawing::{Animation, Canvas, DrawnPiece, Figure, SeatLabel, Shape, Timed};

/// A canvas up to this height shrinks to fit a window. A taller one scrolls.
const MAX_SHRUNK_HEIGHT: i32 = 640;

/// Each look is written once for the whole report, and every game refers to it by a number.
pub struct Sprites {
    numbers: HashMap<Vec<Shape>, usize>,
    background: Markup,
}

impl Sprites {
    pub fn new(background: &[Figure]) -> Self {
        let mut sprites = Self { numbers: HashMap::new(), background: Markup::default() };
        sprites.background = sprites.figures(background);
        sprites
    }

    pub fn table(&mut self, animation: &Animation, players: &[String]) -> Markup {
        html! {
            div.table {
                div.drawing tabindex="0" role="group" aria-label="The table" {
                    @if let Some(canvas) = &animation.canvas { (self.svg(canvas, &animation.pieces)) }
                    @for Timed { what, from, until } in animation.pictures.iter().filter(|picture| !picture.what.is_empty()) {
                        pre data-from=(from) data-until=[until] {
                            @for line in what.lines() { (printable(line)) "\n" }
                        }
                    }
                }
                @if players.len() > 1 {
                    ul.seats {
                        @for (label, player) in animation.seats.iter().zip(players) { (self.seat(label, player)) }
                    }
                }
                @if !animation.key.is_empty() { p.faint.key { (animation.key) } }
            }
        }
    }

    /// It must be on the page for any table to be seen.
    pub fn definitions(&self) -> Markup {
        let mut sprites = Vec::from_iter(&self.numbers);
        sprites.sort_by_key(|&(_, number)| number);
        html! {
            svg.spoken aria-hidden="true" { defs {
                g #background { (self.background) }
                @for (shapes, number) in sprites {
                    g id={ "s" (number) } { @for shape in shapes { (element(shape)) } }
                }
            } }
        }
    }

    fn svg(&mut self, canvas: &Canvas, pieces: &[Timed<DrawnPiece>]) -> Markup {
        let Canvas { width, height } = canvas;
        html! {
            svg.shrinks[*height <= MAX_SHRUNK_HEIGHT] viewBox={ "0 0 " (width) " " (height) }
                width=(width) height=(height) aria-hidden="true" {
                use href="#background" {}
                @for Timed { what, from, until } in pieces {
                    g class=[what.is_trace.then_some("trace")] data-from=(from) data-until=[until] { (self.figures(&what.figures)) }
                }
            }
        }
    }

    fn seat(&mut self, SeatLabel { token, standings }: &SeatLabel, player: &str) -> Markup {
        html! {
            li {
                @if !token.is_empty() {
                    svg viewBox="-12 -12 24 24" width="24" height="24" aria-hidden="true" {
                        use href={ "#s" (self.number(token)) } {}
                    }
                }
                (name(player))
                @for Timed { what, from, until } in standings {
                    @if !what.is_empty() { code data-from=(from) data-until=[until] { (printable(what)) } }
                }
            }
        }
    }

    fn figures(&mut self, figures: &[Figure]) -> Markup {
        html! {
            @for Figure { at: (x, y), shapes } in figures {
                use href={ "#s" (self.number(shapes)) } x=(x) y=(y) {}
            }
        }
    }

    fn number(&mut self, shapes: &[Shape]) -> usize {
        if let Some(&number) = self.numbers.get(shapes) {
            return number;
        }
        let number = self.numbers.len();
        self.numbers.insert(shapes.to_vec(), number);
        number
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::drawing::Paint;

    fn timed<T>(what: T) -> Vec<Timed<T>> {
        vec![Timed { what, from: 2, until: Some(3) }]
    }

    #[test]
    fn a_games_text_stays_text_and_equal_figures_are_written_once() {
        let figure = |x| Figure { at: (x, 0), shapes: vec![Shape::text("<i>", 9, Paint::INK)] };
        let label = || SeatLabel { token: Vec::new(), standings: timed("<i>".to_owned()) };
        let animation = Animation {
            canvas: Some(Canvas { width: 9, height: 9 }),
            pieces: timed(DrawnPiece { figures: vec![figure(1), figure(2)], is_trace: false }),
            pictures: timed("<i>\n".to_owned()),
            seats: vec![label(), label()],
            key: String::new(),
        };
        let mut sprites = Sprites::new(&[figure(0)]);
        let table = sprites.table(&animation, &["a".into(), "b".into()]).into_string();
        let definitions = sprites.definitions().into_string();
        assert!(
            table.contains("<pre data-from=\"2\" data-until=\"3\">&lt;i&gt;\n</pre>"),
            "{table}"
        );
        assert!(!table.contains("<i>") && !definitions.contains("<i>"));
        assert_eq!(definitions.matches("&lt;i&gt;").count(), 1);
    }
}
