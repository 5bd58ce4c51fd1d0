//! `pegboard serve`

use std::net::{Ipv4Addr, TcpListener};

use anyhow::{Context, Result};

use super::exit::{print, remark};
use super::progress::Bar;
use crate::front::solving::lists;
use crate::front::web;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  pegboard serve --port 8080")]
pub struct Arguments {
    /// The port on this computer, or 0 for any that is free
    #[arg(long, value_name = "N", default_value = "8421")]
    port: u16,
}

pub fn run(Arguments { port }: Arguments) -> Result<()> {
    let words = lists::usual(&Bar::new())?;
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
        .with_context(|| format!("cannot listen on port {port}; choose another with --port"))?;
    print(format_args!("http://{}/\n", listener.local_addr()?))?;
    remark("Open that address in a browser. Ctrl-C stops the server and ends its games.");
    Ok(web::serve(listener, words)?)
}
