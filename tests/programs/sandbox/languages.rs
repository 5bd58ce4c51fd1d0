//! Ordinary bots play, and those that cannot are told why.

use std::fs;

use serde_json::json;

use super::*;

#[test]
fn the_starters_still_play_and_build() {
    let has_languages = has("python3") && has("node") && has("javac") && has("cc");
    if !has_languages || !has_sandbox() {
        return;
    }
    let scratch = Scratch::new();
    let mut roster = "name,command,dir,build\nbuilt-in,builtin:first-consistent\n".to_owned();
    for (file, command, build) in [
        ("bot.py", "python3 bot.py", ""),
        ("bot.mjs", "node bot.mjs", ""),
        ("Bot.java", "java Bot", "javac Bot.java"),
        ("bot.c", "./bot", "cc -o bot bot.c"),
        ("bot.sh", "sh bot.sh", ""),
    ] {
        scratch.write(
            &format!("{file}/{file}"),
            fs::read(format!("{ROOT}/examples/players/{file}")).unwrap(),
        );
        roster += &format!("{file},{command},{file},{build}\n");
    }
    scratch.write("r.csv", roster).write("t.toml", "game = 'mastermind'\nroster = 'r.csv'");
    let standings = json_of(
        &mut scratch.pegboard("tournament t.toml --sandbox --games 3 --move-time 60s --journal j"),
    );
    let all = ["Bot.java", "bot.c", "bot.mjs", "bot.py", "bot.sh", "built-in"];
    assert_eq!(standings["winners"], json!([all]), "{}", scratch.read("j"));
}

/// It holds 300 MB and a temporary file, and notes the most that its heap may take, in MiB.
const LARGE_JAVA_BOT: &str = r#"
public class Bot {
    public static void main(String[] arguments) throws Exception {
        byte[][] table = new byte[3000][100_000];
        java.nio.file.Files.delete(java.nio.file.Files.createTempFile("notes", ""));
        long heap = Runtime.getRuntime().maxMemory() >> 20;
        System.in.read();
        System.out.println("{\"type\":\"give-up\",\"note\":\"" + (heap + table[0][0]) + "\"}");
    }
}"#;

#[test]
fn javas_heap_follows_the_limit_and_not_the_machine() {
    if !has("javac") || !has_sandbox() {
        return;
    }
    let scratch = Scratch::new();
    scratch.write("bot/Bot.java", LARGE_JAVA_BOT);
    let heap = |options: &str, flags: &str| {
        enter(&scratch, &format!("build = 'javac Bot.java'\ncommand = 'java {options} Bot'"));
        let event = first_event(&scratch, flags);
        assert_gave_up(&event);
        assert_eq!(event["ejected"]["stderr"], Value::Null);
        event["note"].as_str().unwrap().parse::<u32>().unwrap()
    };
    // Some collectors keep a little of the heap back.
    assert!((400..=450).contains(&heap("", "--sandbox --memory 640")));
    assert!((1300..=1440).contains(&heap("", "--sandbox --no-build")));
    assert!((450..=512).contains(&heap("-Xmx512m", "--sandbox --no-build")));
    assert!(heap("-XX:MaxRAM=128g", "--no-build") > 2048);
}

#[test]
fn rustc_builds() {
    if has("rustc") && has_sandbox() {
        let scratch = Scratch::new();
        let source = r##"fn main() { println!(r#"{{"type":"give-up"}}"#); }"##;
        scratch.write("bot/bot.rs", source);
        enter(&scratch, "build = 'rustc bot.rs'\ncommand = './bot'");
        for flags in ["--sandbox", ""] {
            assert_gave_up(&first_event(&scratch, flags));
        }
    }
}

const GIVE_UP: &str = r#"echo '{"type":"give-up"}'"#;

/// The bot gives up without the sandbox, and in it fails with this hint.
fn check_hint(scratch: &Scratch, entry: &str, hint: &str) {
    enter(scratch, entry);
    assert_gave_up(&first_event(scratch, ""));
    let event = first_event(scratch, "--sandbox");
    assert_fault_tells(&event, "hint", "sandbox");
    assert_fault_tells(&event, "hint", hint);
}

#[test]
fn a_bot_that_needs_proc_is_told_to_ask_for_it() {
    if has_sandbox() {
        let scratch = Scratch::new();
        scratch.write("bot/bot.sh", format!("cat /proc/self/maps >/dev/null && {GIVE_UP}"));
        check_hint(&scratch, "command = 'sh bot.sh'", "read = [\"/proc\"]");
        enter(&scratch, "command = 'sh bot.sh'\nread = ['/proc']");
        assert_gave_up(&first_event(&scratch, "--sandbox"));
    }
}

#[test]
fn a_bot_with_a_sanitizer_is_told_to_drop_it() {
    if has("cc") && has_sandbox() {
        let scratch = Scratch::new();
        let source = r#"int puts(const char *); int main() { puts("{\"type\":\"give-up\"}"); }"#;
        scratch.write("bot/bot.c", source);
        let entry = "build = 'cc -fsanitize=address -o bot bot.c'\ncommand = './bot'";
        check_hint(&scratch, entry, "without `-fsanitize`");
    }
}

#[test]
fn a_bot_that_keeps_a_cache_in_its_folder_is_told_where_to_put_it() {
    if has_sandbox() {
        let scratch = Scratch::new();
        scratch.write("bot/bot.sh", format!("touch cache && {GIVE_UP}"));
        let entry = "build = 'rm -f cache'\ncommand = 'sh bot.sh'";
        check_hint(&scratch, entry, "Keep a cache in $TMPDIR, or make it in the build");
    }
}

/// It gives up, if its own sockets work as they do anywhere.
const BOT_WITH_SOCKETS: &str = r#"
import multiprocessing, os, socket, tempfile

if __name__ == "__main__":
    context = multiprocessing.get_context("forkserver")
    with context.Pool(1) as pool, context.Manager() as manager:
        assert pool.map(abs, manager.list([-1])) == [1]
    for kind, is_plain in (socket.SOCK_STREAM, True), (socket.SOCK_SEQPACKET, False):
        server, client = socket.socket(socket.AF_UNIX, kind), socket.socket(socket.AF_UNIX, kind)
        server.bind(tempfile.mktemp())
        server.listen()
        client.setblocking(is_plain)
        client.set_inheritable(is_plain)
        client.connect(server.getsockname())
        assert os.get_blocking(client.fileno()) == client.get_inheritable() == is_plain
        client.send(b"hello")
        assert server.accept()[0].recv(9) == b"hello"
    print('{"type":"give-up"}')
"#;

#[test]
fn a_bots_own_sockets_work_in_a_container_too() {
    if has("python3") && has_sandbox() {
        let scratch = Scratch::new();
        enter(scratch.write("bot/bot.py", BOT_WITH_SOCKETS), "command = 'python3 bot.py'");
        for system in ["", "mock-player without tracing"] {
            let run = format!("rm -f j; {system} pegboard tournament t.toml --sandbox");
            shell(&run).current_dir(scratch.dir()).assert().success();
            assert_gave_up(&json_lines(&scratch.read("j"))[1]["moves"][0]);
        }
    }
}

#[test]
fn a_toolchain_on_the_path_is_readable_and_what_lies_beside_other_programs_is_not() {
    if !has_sandbox() {
        return;
    }
    let scratch = Scratch::new();
    let readable = "go/src/fmt go/go.env conda/share/lua linked/src/fmt";
    let hidden =
        "conda/.condarc project/src/solution home/notes home/.local/share/keys work/bin/own";
    let signs = "go/pkg/tool conda/conda-meta linked/pkg/tool home/pkg/tool home/.local/lib/swift";
    let folders = ["go", "conda", "project", "home", "home/.local", "linked"];
    for file in [readable, hidden, signs].join(" ").split(' ') {
        scratch.write(file, "");
    }
    for folder in folders {
        scratch.write(&format!("{folder}/bin/tool"), "");
    }
    for (target, link) in [("linked/bin/tool", "home/bin/go"), ("work/bin/own", "home/bin/own")] {
        std::os::unix::fs::symlink(scratch.path(target), scratch.path(link)).unwrap();
    }
    let script =
        format!("for f in {readable} {hidden}; do cat ../$f 2>&- && printf '%s ' $f >&2; done");
    enter(scratch.write("bot/bot.sh", script), "command = 'sh bot.sh'");

    let path = String::from_iter(folders[..5].iter().map(|folder| format!(":$PWD/{folder}/bin")));
    let run = format!("HOME=$PWD/home PATH=$PATH{path} pegboard tournament t.toml --sandbox");
    shell(&run).current_dir(scratch.dir()).assert().success();
    let event = &json_lines(&scratch.read("j"))[1]["moves"][0];
    assert_eq!(event["ejected"]["stderr"].as_str().map(str::trim), Some(readable));
}

#[test]
fn a_bots_temporary_folder_has_room_for_a_socket_however_long_ours_is() {
    if has("python3") && has_sandbox() {
        let scratch = Scratch::new();
        enter(scratch.write("bot/bot.py", BOT_WITH_SOCKETS), "command = 'python3 bot.py'");
        // The first is the longest that is used, and the second is as long as on macOS.
        for bytes in [44usize, 56, 200] {
            let name = "t".repeat(bytes.saturating_sub(scratch.path("").as_os_str().len()).max(1));
            let run =
                format!("rm -f j; mkdir -p {name}; TMPDIR=$PWD/{name} pegboard tournament t.toml");
            shell(&format!("{run} --sandbox")).current_dir(scratch.dir()).assert().success();
            assert_gave_up(&json_lines(&scratch.read("j"))[1]["moves"][0]);
        }
    }
}
