//! What the browser game and the report share: a page's shell and its style.
//!
//! Maud escapes all text. Only the program's own styles and scripts are put in unescaped.

pub mod svg;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::base::text::printable;
use crate::referee::Fault;

const ICON: &str = "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 4 4'%3E\
    %3Ccircle cx='1' cy='1' r='.9' fill='%23d32f2f'/%3E%3Ccircle cx='3' cy='1' r='.9' fill='%23fdd835'/%3E\
    %3Ccircle cx='1' cy='3' r='.9' fill='%232e7d32'/%3E%3Ccircle cx='3' cy='3' r='.9' fill='%231565c0'/%3E%3C/svg%3E";

/// A page that may load nothing, and run only the scripts that the policy `scripts` allows.
/// `style` must be the program's own text.
pub fn page(title: &str, style: &str, scripts: &str, body: Markup) -> Markup {
    let policy = format!(
        "default-src 'none'; style-src 'unsafe-inline'; img-src data:; connect-src 'self'; \
         form-action 'self'; base-uri 'none'; script-src {scripts}"
    );
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy" content=(policy);
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                link rel="icon" href=(ICON);
                style { (PreEscaped(include_str!("base.css"))) (PreEscaped(style)) }
            }
            body { (body) }
        }
    }
}

pub fn logo() -> Markup {
    html! { img src=(ICON) alt="" width="20" height="20"; "pegboard" }
}

/// A message, in which backticks mark what is quoted.
pub fn with_code(message: &str) -> Markup {
    let message = printable(message);
    // With an odd number of backticks, there is no telling which parts are quoted.
    if !message.matches('`').count().is_multiple_of(2) {
        return html! { (message) };
    }
    html! {
        @for (index, part) in message.split('`').enumerate() {
            @let is_quoted = index % 2 == 1;
            @if is_quoted { code { (part) } } @else { (part) }
        }
    }
}

/// A fault with its evidence. Each text goes through `tidy`.
pub fn explained(fault: &Fault, tidy: impl Fn(&str) -> String) -> Markup {
    let evidence = [("Line", &fault.line), ("Exit", &fault.exit), ("Stderr", &fault.stderr)];
    html! {
        dl {
            @if !fault.message.is_empty() { dt { "What" } dd { (with_code(&tidy(&fault.message))) } }
            @if let Some(time) = fault.time { dt { "Time" } dd { (time) } }
            @for (label, text) in evidence {
                @if let Some(text) = text {
                    @let lines: Vec<String> = tidy(text).lines().map(printable).collect();
                    dt { (label) }
                    dd { pre { (lines.join("\n")) } }
                }
            }
            @if !fault.hint.is_empty() { dt { "Hint" } dd { (with_code(&tidy(&fault.hint))) } }
        }
    }
}
