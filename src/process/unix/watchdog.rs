//! A killed referee can run no code, so a shell outside it ends the players.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use super::orphans::Orphans;

/// Each line lists the live process groups. When its input closes, it ends those of the last line,
/// and removes the folder that is its argument.
const SCRIPT: &str = r#"
while read -r groups; do live=$groups; done
for group in $live; do kill -s KILL -- "-$group"; done
[ ! -d "$1" ] || { chmod -R u+rwx "$1"; rm -rf "$1"; }
"#;

#[derive(Default)]
pub struct Watchdog {
    /// Started with the first process.
    shell: Option<Child>,
    groups: BTreeSet<u32>,
}

impl Watchdog {
    pub fn start(&mut self, orphans: &Orphans, run_folder: Option<&Path>) -> io::Result<()> {
        if self.shell.is_some() {
            return Ok(());
        }
        let mut command = Command::new("/bin/sh");
        command.args(["-c", SCRIPT, "watchdog"]).args(run_folder).process_group(0);
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        self.shell = Some(orphans.start_spared(&mut command)?);
        Ok(())
    }

    pub fn watch(&mut self, group: u32) {
        self.groups.insert(group);
        self.send_groups();
    }

    pub fn forget(&mut self, group: u32) {
        self.groups.remove(&group);
        self.send_groups();
    }

    fn send_groups(&mut self) {
        let line: String = self.groups.iter().map(|group| format!("{group} ")).collect();
        if let Some(Child { stdin: Some(stdin), .. }) = &mut self.shell {
            // Without its watchdog the referee still cleans up, unless it is killed.
            let _ = stdin.write_all((line + "\n").as_bytes());
        }
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        // `wait` closes the shell's input first.
        let _ = self.shell.as_mut().map(Child::wait);
    }
}
