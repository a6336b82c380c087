//! The game, through a pseudo-terminal.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::os::unix::ffi::OsStrExt;
use std::process::{Child, Command};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use rustix::pty::{self, OpenptFlags};
use rustix::termios::{LocalModes, tcgetattr};
use tempfile::NamedTempFile;

use crate::is_heard;
use crate::process::code_of;

const UP: &str = "\x1b[A";
const DOWN: &str = "\x1b[B";
const RIGHT: &str = "\x1b[C";
const LEFT: &str = "\x1b[D";
const CORRIDOR: &str = "8#|#@-$.--#|8#";

struct Terminal {
    child: Child,
    keyboard: File,
    line: File,
    output: Receiver<Vec<u8>>,
    _cases: NamedTempFile,
}

impl Terminal {
    fn play(puzzle: &str, cases: &str) -> Self {
        let file = NamedTempFile::new().unwrap();
        fs::write(&file, cases).unwrap();
        let keyboard = File::from(pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap());
        pty::grantpt(&keyboard)
            .and(pty::unlockpt(&keyboard))
            .unwrap();
        let name = pty::ptsname(&keyboard, Vec::new()).unwrap();
        let name = std::ffi::OsStr::from_bytes(name.as_bytes());
        let line = File::options().read(true).write(true).open(name).unwrap();
        let stream = || line.try_clone().unwrap();
        let mut command = crate::command(&format!("play {puzzle}"));
        command.arg(file.path()).env("NO_COLOR", "1");
        let child = command
            .stdin(stream())
            .stdout(stream())
            .stderr(stream())
            .spawn()
            .unwrap();
        let ((sender, output), mut screen) = (mpsc::channel(), keyboard.try_clone().unwrap());
        thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = screen.read(&mut bytes) {
                _ = sender.send(bytes[..count].to_vec());
            }
        });
        let mut terminal = Self {
            child,
            keyboard,
            line,
            output,
            _cases: file,
        };
        terminal.press("", "q quit");
        terminal
    }

    /// Types `keys`, and waits until `words` are written. Gives all that was.
    #[track_caller]
    fn press(&mut self, keys: &str, words: &str) -> String {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        let mut written = Vec::new();
        loop {
            let text = String::from_utf8_lossy(&written).into_owned();
            if text.contains(words) {
                return text;
            }
            let more = self.output.recv_timeout(Duration::from_secs(60));
            written.extend(more.unwrap_or_else(|_| panic!("{words:?} is not in {text:?}")));
        }
    }

    fn is_raw(&self) -> bool {
        let modes = tcgetattr(&self.line).unwrap().local_modes;
        !modes.contains(LocalModes::ICANON | LocalModes::ECHO)
    }

    /// Types `keys`, and asserts that the game ends with `code` and restores the terminal.
    #[track_caller]
    fn end(&mut self, keys: &str, code: i32) {
        self.press(keys, "\x1b[?25h\x1b[?7h\x1b[?1049l");
        assert_eq!(code_of(self.child.wait().unwrap()), Some(code));
        assert!(!self.is_raw());
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        _ = self.child.kill();
    }
}

#[test]
fn arrows_walk_and_push_and_the_moves_are_listed_at_the_end() {
    let mut terminal = Terminal::play("sokoban", CORRIDOR);
    assert!(terminal.is_raw());
    terminal.press(&[UP, RIGHT].concat(), "██· @ $ o · · ██");
    terminal.press(RIGHT, "Solved");
    terminal.press("q", "solved: 2 moves, cost 1: r R");
    assert_eq!(terminal.child.wait().unwrap().code(), Some(0));
}

#[test]
fn a_lost_level_is_noticed_and_can_be_undone_or_restarted() {
    let mut terminal = Terminal::play("sokoban", "7#|#-----#|#.$@--#|#-----#|7#");
    terminal.press(&[UP, LEFT, DOWN].concat(), "can no longer be won");
    terminal.press("u", "2 moves, cost 0");
    terminal.press("r", "0 moves, cost 0");
    terminal.press("h", "Hint: left, which begins an optimal way of 1 move.");
    terminal.press(LEFT, "Solved, at the optimum!");
    terminal.end("q", 0);
}

#[test]
fn a_hint_starts_from_where_the_player_stands() {
    let mut terminal = Terminal::play("sokoban", "8#|#--@-$.#|8#");
    terminal.press(
        &[LEFT, LEFT, "h"].concat(),
        "Hint: right, which begins an optimal way of 4 moves.",
    );
    terminal.end("q", 0);
}

#[test]
fn other_moves_are_on_a_menu() {
    let mut terminal = Terminal::play(
        "gridmap --set from=0,0 --set to=1,1",
        "type octile\nheight 2\nwidth 2\nmap\n..\n..\n",
    );
    terminal.press("h", "Hint: down-right");
    terminal.press("\r", "Solved");
    terminal.end("q", 0);
}

#[test]
fn levels_follow_each_other() {
    let mut terminal = Terminal::play("nightmare", "1 2\n2 3\n1 3\n2 0 3\n");
    terminal.press("n", "cannot be won");
    terminal.press("p", "[1 of 2]");
    terminal.press("n", "[2 of 2]");
    terminal.end("n", 0);
}

#[test]
fn ctrl_c_and_signals_restore_the_terminal_even_while_a_hint_is_sought() {
    let board = crate::run("generate tiles --size 5").out;
    Terminal::play("tiles --set heuristic=manhattan", &board).end("h\x03", 130);
    for signal in ["INT", "TERM", "HUP"].into_iter().filter(|it| is_heard(it)) {
        let mut terminal = Terminal::play("sokoban", CORRIDOR);
        let kill = format!("kill -{signal} {}", terminal.child.id());
        assert!(
            Command::new("sh")
                .args(["-c", &kill])
                .status()
                .unwrap()
                .success()
        );
        terminal.end("", 130);
    }
}

#[test]
fn half_a_key_does_not_delay_a_signal() {
    let mut terminal = Terminal::play("sokoban", CORRIDOR);
    terminal.keyboard.write_all(b"\x1b[").unwrap();
    thread::sleep(Duration::from_millis(200));
    let kill = format!("kill -TERM {}", terminal.child.id());
    assert!(
        Command::new("sh")
            .args(["-c", &kill])
            .status()
            .unwrap()
            .success()
    );
    terminal.end("", 130);
}

#[test]
fn the_keypad_moves_aslant() {
    let map = "type octile\nheight 2\nwidth 2\nmap\n..\n..\n";
    Terminal::play("gridmap --set from=0,0 --set to=1,1", map).press("3", "Solved");
}

#[test]
fn without_a_terminal_it_says_so() {
    crate::run_on("play sokoban", CORRIDOR)
        .gave(2, "")
        .said("needs a terminal");
}
