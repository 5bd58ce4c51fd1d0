//! The requests that the server refuses, and why.

use std::fmt::Display;
use std::time::Duration;

use axum::body::to_bytes;
use axum::extract::Request;
use axum::extract::rejection::FormRejection;
use axum::http::uri::Authority;
use axum::http::{HeaderMap, StatusCode, header};

use crate::base::text::{printable, shortened};

const MAX_BODY_BYTES: usize = 4096;
/// How long a request's headers may take to arrive, and then its body.
pub const SENDING_TIME: Duration = Duration::from_secs(5);
/// A reason may quote the request, so it is cut short.
const MAX_REASON_CHARS: usize = 300;

pub struct Refused {
    pub status: StatusCode,
    pub reason: String,
}

/// Checks a request, and waits for all of its body.
pub async fn receive(request: Request) -> Result<Request, Refused> {
    check(request.headers())?;
    let (head, body) = request.into_parts();
    match tokio::time::timeout(SENDING_TIME, to_bytes(body, MAX_BODY_BYTES)).await {
        Ok(Ok(bytes)) => Ok(Request::from_parts(head, bytes.into())),
        Ok(Err(_)) => {
            let reason =
                format!("the request is cut off, or over the limit of {MAX_BODY_BYTES} bytes");
            Err(Refused::new(StatusCode::PAYLOAD_TOO_LARGE, &reason))
        }
        Err(_) => Err(Refused::new(
            StatusCode::REQUEST_TIMEOUT,
            "only part of the request came; try again",
        )),
    }
}

/// Another site can make a browser send requests here: from its own pages, which shows in `Origin`,
/// or by pointing its own name at this computer, which shows in `Host`.
fn check(headers: &HeaderMap) -> Result<(), Refused> {
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
    if !is_this_computer(host) {
        let reason =
            "the Host header is not this computer; use the address that `pegboard serve` printed";
        return Err(Refused::new(StatusCode::FORBIDDEN, reason));
    }
    if let Some(origin) = headers.get(header::ORIGIN)
        && *origin != format!("http://{host}")
    {
        let reason = "the Origin header names another site; only this server's own pages may play";
        return Err(Refused::new(StatusCode::FORBIDDEN, reason));
    }
    Ok(())
}

/// Any port will do, as a tunnel may change it.
fn is_this_computer(host: &str) -> bool {
    // `Authority` would accept a user's name before an `@`, which no browser sends here.
    if host.contains('@') {
        return false;
    }
    let Ok(authority) = host.parse::<Authority>() else { return false };
    let name = authority.host();
    name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost")
}

impl Refused {
    fn new(status: StatusCode, reason: &str) -> Self {
        Self { status, reason: printable(&shortened(reason, MAX_REASON_CHARS)) }
    }

    pub fn no_page() -> Self {
        Self::new(StatusCode::NOT_FOUND, "there is no such page; check the address")
    }

    pub fn no_game() -> Self {
        let reason =
            "there is no such game; the server forgets its games when it stops, so start a new one";
        Self::new(StatusCode::NOT_FOUND, reason)
    }

    pub fn wrong_method() -> Self {
        Self::new(StatusCode::METHOD_NOT_ALLOWED, "this address does not take that method")
    }

    pub fn bad_form(problem: impl Display) -> Self {
        Self::new(StatusCode::BAD_REQUEST, &problem.to_string())
    }

    pub fn busy() -> Self {
        let reason = "too many games with programs in them are still ending; try again in a moment";
        Self::new(StatusCode::SERVICE_UNAVAILABLE, reason)
    }

    pub fn broken() -> Self {
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, "the server could not do that; try again")
    }
}

impl From<FormRejection> for Refused {
    fn from(rejection: FormRejection) -> Self {
        Self::bad_form(rejection.body_text())
    }
}
