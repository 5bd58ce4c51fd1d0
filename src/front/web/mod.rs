//! The browser game: `pegboard serve`. This file has the routes.
//!
//! [`Visits`] holds the games in progress. A [`Visit`] is one of them: a [`Setup`] form begins it, and
//! each [`Step`] form moves it on. A request that cannot be served is [`Refused`].
//! The game in it is one of `guessing` or one at a `table`, and `home` offers both kinds.
//!
//! The server renders every page. The `scripts` only pass on what a person does and swap pages, so
//! they know no rule and no secret.

mod connections;
mod guard;
mod guessing;
mod home;
mod table;
mod visit;
mod visits;

use std::io;
use std::net::TcpListener;
use std::sync::Arc;

use axum::extract::rejection::{FormRejection, PathRejection};
use axum::extract::{Path, Request, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum::routing::{get, post};
use axum::{Extension, Form, Router, middleware};
use maud::{Markup, html};

use super::html as shell;
use crate::base::text::sentence;
use crate::games::guessing::Settings;
use guard::Refused;
use guessing::Puzzle;
pub use table::Tables;
use visit::{Setup, Step, Visit};
use visits::Visits;

type Reply = Result<Response, Refused>;

/// All that can be played. Nothing else is ever started.
pub struct Games {
    /// The word games' lists.
    pub words: Settings,
    pub tables: Tables,
    pub offers_guessing: bool,
}

pub fn serve(listener: TcpListener, games: Games) -> io::Result<()> {
    let script = |text| get(([(header::CONTENT_TYPE, "text/javascript")], text));
    let routes = Router::new()
        .route("/", get(Html(home::page(&games.tables, games.offers_guessing).into_string())))
        .route("/play.js", script(include_str!("scripts/play.js")))
        .route("/entry.js", script(include_str!("scripts/entry.js")))
        .route("/home.js", script(include_str!("scripts/home.js")))
        .route("/page.js", script(include_str!("scripts/page.js")))
        .route("/review.js", script(include_str!("scripts/review.js")))
        .route("/table.js", script(include_str!("scripts/table.js")))
        .route("/games", post(begin).layer(Extension(Arc::new(games))))
        .route("/games/{id}/version", get(attend))
        .route("/games/{id}/leave", post(leave))
        .route("/games/{id}", get(show).post(act))
        .fallback(async || Refused::no_page())
        .method_not_allowed_fallback(async || Refused::wrong_method())
        .layer(middleware::from_fn(guarded))
        .with_state(Arc::new(Visits::default()));
    connections::serve(listener, &routes)
}

/// Every request passes through here, on its way in and on its way out.
async fn guarded(request: Request, next: Next) -> Response {
    let mut response = match guard::receive(request).await {
        Ok(request) => next.run(request).await,
        Err(refused) => refused.into_response(),
    };
    for (name, value) in [
        (header::CACHE_CONTROL, "no-store"),
        (header::X_FRAME_OPTIONS, "DENY"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

/// Does the work on another thread, since the solver may take a second and must not hold up other games.
async fn think(work: impl FnOnce() -> Reply + Send + 'static) -> Reply {
    tokio::task::spawn_blocking(work).await.map_err(|_panic| Refused::broken())?
}

async fn begin(
    State(visits): State<Arc<Visits>>,
    Extension(games): Extension<Arc<Games>>,
    form: Result<Form<Setup>, FormRejection>,
) -> Reply {
    let Form(setup) = form?;
    think(move || {
        let visit = match games.tables.begin(&setup) {
            Some(seated) => Visit::new(seated?),
            None if !games.offers_guessing => {
                return Err(Refused::bad_form("this server does not offer that game"));
            }
            None => Visit::new(Puzzle::new(setup, &games.words).map_err(Refused::bad_form)?),
        };
        let id = visits.add(visit)?;
        Ok(redirect_to_game(&id))
    })
    .await
}

async fn show(State(visits): State<Arc<Visits>>, id: Result<Path<String>, PathRejection>) -> Reply {
    let Path(id) = id.map_err(|_| Refused::no_game())?;
    let mut visit = visits.find(&id)?.lock_owned().await;
    think(move || Ok(Html(visit.page().into_string()).into_response())).await
}

/// A page asks this again and again, which also shows that it is still open.
async fn attend(
    State(visits): State<Arc<Visits>>,
    id: Result<Path<String>, PathRejection>,
) -> Reply {
    let Path(id) = id.map_err(|_| Refused::no_game())?;
    Ok(visits.find(&id)?.lock().await.game.attend().to_string().into_response())
}

async fn leave(
    State(visits): State<Arc<Visits>>,
    id: Result<Path<String>, PathRejection>,
) -> Reply {
    let Path(id) = id.map_err(|_| Refused::no_game())?;
    visits.find(&id)?.lock().await.game.leave();
    Ok(StatusCode::NO_CONTENT.into_response())
}

async fn act(
    State(visits): State<Arc<Visits>>,
    id: Result<Path<String>, PathRejection>,
    form: Result<Form<Step>, FormRejection>,
) -> Reply {
    let Path(id) = id.map_err(|_| Refused::no_game())?;
    let visit = visits.find(&id)?;
    let Form(step) = form?;
    let mut visit = visit.lock_owned().await;
    think(move || {
        visit.take(step);
        Ok(redirect_to_game(&id))
    })
    .await
}

/// A form is answered with a redirect, so that reloading the page does not send the form again.
fn redirect_to_game(id: &str) -> Response {
    Redirect::to(&format!("/games/{id}")).into_response()
}

fn page(title: &str, main: Markup) -> Markup {
    let body = html! {
        header { a.brand href="/" { (shell::logo()) } }
        (main)
        // The script replaces `main` after each step. This stays outside it, since a screen reader
        // only announces changes to an element that was already on the page.
        p.spoken #announcer role="status" {}
        script type="module" src="/play.js" {}
    };
    shell::page(
        &format!("{title} · pegboard"),
        &(guessing::style() + include_str!("play.css") + include_str!("table/table.css")),
        "'self'",
        body,
    )
}

impl IntoResponse for Refused {
    fn into_response(self) -> Response {
        let title = self.status.canonical_reason().unwrap_or("Refused");
        let heading =
            if self.status == StatusCode::BAD_REQUEST { "That will not work" } else { title };
        let main = html! {
            main.refused {
                div.card {
                    h1 { (heading) }
                    p #news { (shell::with_code(&sentence(&self.reason))) }
                    p { a.button.primary href="/" { "Choose a game" } }
                }
            }
        };
        (self.status, Html(page(title, main).into_string())).into_response()
    }
}
