//! What all the sections of the page use.

use maud::{Markup, html};

use crate::base::text::printable;

/// A name is set apart, so that one in another script cannot reorder the text around it.
pub fn name(name: &str) -> Markup {
    html! { bdi { (printable(name)) } }
}

/// Markup that the browser parses only when the script asks for it, so that a large report opens
/// at once. Nothing in it can end the element early, as Maud has escaped every `<` in users' text.
pub fn deferred(markup: &Markup) -> Markup {
    html! { script type="text/html" { (markup) } }
}
