//! A game's neutral shapes as SVG.

use maud::{Markup, html};

use crate::base::text::printable;
use crate::games::drawing::{Form, Paint, Shape};

pub fn element(Shape { form, centre: (x, y), paint }: &Shape) -> Markup {
    let fill = format!("fill:{}", colour(*paint));
    match form {
        Form::Rectangle { width, height } => {
            let left = f64::from(*x) - f64::from(*width) / 2.0;
            let top = f64::from(*y) - f64::from(*height) / 2.0;
            html! { rect x=(left) y=(top) width=(width) height=(height) rx="3" style=(fill) {} }
        }
        Form::Circle { radius } => html! { circle cx=(x) cy=(y) r=(radius) style=(fill) {} },
        Form::Hexagon { radius } => {
            let (across, half) =
                (f64::from(*radius) * 3_f64.sqrt() / 2.0, f64::from(*radius) / 2.0);
            let top = y - radius;
            let outline = format!(
                "M{x} {top}l{across:.1} {half}v{radius}l-{across:.1} {half}l-{across:.1} -{half}v-{radius}z"
            );
            html! { path d=(outline) style=(fill) {} }
        }
        Form::Curve { points, thickness } => {
            let [start, first, second, end] =
                points.map(|(dx, dy)| format!("{} {}", x + dx, y + dy));
            let stroke = format!("fill:none;stroke:{};stroke-width:{thickness}", colour(*paint));
            html! { path d={ "M" (start) "C" (first) " " (second) " " (end) } style=(stroke) {} }
        }
        Form::Text { text, size } => {
            html! { text x=(x) y=(y) font-size=(size) style=(fill) { (printable(text)) } }
        }
    }
}

fn colour(Paint { light, dark }: Paint) -> String {
    if light == dark {
        format!("#{light:06x}")
    } else {
        format!("light-dark(#{light:06x},#{dark:06x})")
    }
}
