//! No output replaces a file that the run reads, a file of another kind or a stream.

use super::Folder;

const MAP: &str = "type octile\nheight 1\nwidth 3\nmap\n...\n";
const SCENARIO: &str = "version 1\n0 a.map 3 1 0 0 2 0 2\n0 b.map 3 1 0 0 1 0 1\n";
const FILES: [(&str, &str); 3] = [("a.map", MAP), ("b.map", MAP), ("s.scen", SCENARIO)];

fn assert_untouched(folder: &Folder) {
    for (name, text) in FILES {
        assert_eq!(folder.read(name), text);
    }
}

#[test]
fn a_file_that_an_input_or_an_option_names_is_not_replaced() {
    let folder = Folder::with(&FILES);
    for arguments in [
        "solve gridmap s.scen --svg s.scen",
        "solve gridmap s.scen --svg a.map",
        "solve gridmap s.scen --html ./b.map",
        // The first case is traced before the second one's map is known.
        "solve gridmap s.scen --trace b.map",
        "solve gridmap s.scen --set map=a.map --svg a.map",
        "solve gridmap --set map=b.map --set from=0,0 --set to=1,0 --svg b.map",
        "compare gridmap s.scen --engine astar --html b.map",
        "explore gridmap s.scen --case 1 --dot a.map",
    ] {
        folder.run(arguments).ended(2);
        assert_untouched(&folder);
    }
}

#[test]
fn only_an_empty_file_or_one_of_the_same_kind_is_replaced() {
    let folder = Folder::with(&FILES);
    let commands = [
        "solve gridmap s.scen --svg",
        "solve gridmap s.scen --html",
        "solve gridmap s.scen --trace",
        "explore gridmap s.scen --case 1 --dot",
    ];
    let write = |text: &str| std::fs::write(folder.0.path().join("out"), text).unwrap();
    for command in commands {
        for foreign in [
            "#####\n#@$.#\n#####\n",
            "<?xml version=\"1.0\"?>\n<SokobanLevels/>",
            "<!DOCTYPE html><title>A game</title><script>play()</script>",
            "{\"version\":1,\"case\":1}\n",
        ] {
            write(foreign);
            let end = folder.run(&format!("{command} out"));
            end.gave(2, "").said("it exists, and is not");
            assert_eq!(folder.read("out"), foreign);
        }
        write("");
        for other in [command].into_iter().chain(commands) {
            let end = folder.run(&format!("{other} out"));
            end.ended(if other == command { 0 } else { 2 });
        }
    }
}

#[cfg(unix)]
mod on_unix {
    use super::{FILES, Folder, assert_untouched};
    use crate::process::{Finished, finish};

    fn run(folder: &Folder, script: &str) -> Finished {
        finish(folder.shell(script), "")
    }

    #[test]
    fn an_input_is_known_through_a_redirection_and_through_links() {
        let folder = Folder::with(&FILES);
        for script in [
            "$0 solve gridmap --svg s.scen < s.scen",
            "$0 solve gridmap /dev/stdin --svg s.scen < s.scen",
            "ln -s s.scen soft.svg; $0 solve gridmap s.scen --svg soft.svg",
            "ln s.scen hard.svg; $0 solve gridmap s.scen --svg hard.svg",
            "ln -s . here; $0 solve gridmap here/s.scen --svg s.scen",
        ] {
            run(&folder, script).ended(2).said("would be overwritten");
            assert_untouched(&folder);
        }
    }

    #[test]
    fn a_picture_does_not_replace_the_answers() {
        run(
            &Folder::with(&FILES),
            "$0 solve gridmap s.scen --svg out > out",
        )
        .ended(2)
        .said("takes the answers");
    }

    #[test]
    fn a_redirected_stream_is_not_replaced_under_any_name() {
        let folder = Folder::with(&FILES);
        for command in [
            "solve gridmap s.scen --svg /dev/stdout >> log",
            "solve gridmap s.scen --svg /dev/stderr 2>> log",
            "solve gridmap s.scen --svg /dev/fd/3 3>> log",
            "solve gridmap s.scen --svg link >> log",
            "explore gridmap s.scen --case 1 --dot log 2>> log",
            "compare gridmap s.scen --save log --resume >> log",
        ] {
            let script = format!("echo '<svg/>' > log; ln -sf log link; $0 {command}");
            run(&folder, &script).ended(2);
            assert!(folder.read("log").starts_with("<svg/>\n"), "{command}");
        }
        let piped = run(&folder, "$0 solve gridmap s.scen --svg /dev/stdout");
        let answers = folder.run("solve gridmap s.scen").out;
        assert!(piped.ended(0).out.starts_with(&(answers + "<svg")));
    }

    #[test]
    fn a_private_file_is_private_even_as_a_draft() {
        let folder = Folder::with(&FILES);
        // The limit on a file's size kills the program while it writes its draft.
        let script = "umask 22; touch out; chmod 600 out; \
            (ulimit -f 1; $0 solve gridmap s.scen --html out > /dev/null); \
            $0 solve gridmap s.scen --html out > /dev/null; ls -l .statewalk-* out | cut -c 1-10";
        run(&folder, script).gave(0, "-rw------- -rw-------");
    }

    #[test]
    fn a_link_to_no_file_stays_a_link() {
        let folder = Folder::with(&FILES);
        let links = "mkdir d; ln -s d/next out.svg; ln -s real.svg d/next";
        let script = format!("{links}; $0 solve gridmap s.scen --svg out.svg && test -L out.svg");
        run(&folder, &script).ended(0);
        assert!(folder.read("d/real.svg").starts_with("<svg"));
        run(
            &folder,
            "ln -s loop loop; $0 solve gridmap s.scen --svg loop",
        )
        .gave(2, "")
        .said("circle");
    }
}
