//! The real `statewalk` program, from its arguments to its streams and exit code.

mod analysis;
mod assess;
mod compare;
mod experiments;
mod faults;
mod formats;
mod generate;
mod limits;
mod mazes;
mod memory;
mod new;
#[cfg(unix)]
mod play;
mod playground;
mod preparing;
mod process;
#[cfg(target_os = "linux")]
mod resident;
mod solve;
mod streams;
mod usage;
mod variations;
mod verify;
mod views;

use std::process::Command;

use process::Finished;

const JUDGE: &str = "samples/judge.txt";

/// The program with `arguments` split at spaces, in Nightmare's folder.
fn command(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_statewalk"));
    command.args(arguments.split_whitespace());
    command.env_remove("CLICOLOR_FORCE");
    command.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../nightmare"));
    command
}

fn run(arguments: &str) -> Finished {
    run_on(arguments, "")
}

fn run_on(arguments: &str, input: &str) -> Finished {
    process::finish(command(arguments), input)
}

/// A maze with no way out, on which deepening without a table never ends.
fn hopeless_maze() -> String {
    format!(
        "8 8\n24444444\n{}44444400\n44444403\n",
        "44444444\n".repeat(5)
    )
}

/// Whether a child would hear `signal`. Under `nohup`, it rightly ignores a hang-up.
#[cfg(unix)]
fn is_heard(signal: &str) -> bool {
    let hang_up = || Command::new("sh").args(["-c", "kill -HUP $$"]).status();
    signal != "HUP" || !hang_up().unwrap().success()
}
