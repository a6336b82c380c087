//! Reading the file of hosts.

use statewalk_cluster::Hosts;
use statewalk_kit::Input;

fn read(text: impl Into<Vec<u8>>) -> Result<Vec<String>, String> {
    let hosts = Hosts::read(&mut Input::from_text("hosts.txt", text));
    hosts
        .map(|it| it.addresses().to_vec())
        .map_err(|error| error.to_string())
}

#[test]
fn files_as_people_save_them_give_the_same_hosts() {
    let plain = "node1:2101\n10.0.0.2:2101\n[fd00::1]:7";
    let wide = "\u{feff}".encode_utf16().chain(plain.encode_utf16());
    for text in [
        format!("\u{feff}{}\r\n\r\n", plain.replace('\n', "\r\n")).into_bytes(),
        wide.flat_map(u16::to_le_bytes).collect(),
        "# rack A\n\n  NODE1:2101 # the head\n\t\"10.0.0.2:2101\",\n#off:1\n[FD00:0::1]:07#x y"
            .into(),
    ] {
        assert_eq!(read(text).unwrap().join("\n"), plain);
    }
}

#[test]
fn a_bad_line_is_refused_with_its_place_and_cause() {
    for (line, place, cause) in [
        ("node2", "2:1", "no port"),
        ("node2 2101", "2:1", "no port"),
        ("[fd00::1]", "2:1", "no port"),
        ("node2:0", "2:1", "from 1 to 65535"),
        ("node2:65536", "2:1", "from 1 to 65535"),
        ("fd00::1:2101", "2:1", "brackets"),
        ("10.0.0.256:1", "2:1", "not a host"),
        ("tcp://node2:1", "2:1", "not a host"),
        (":2101", "2:1", "not a host"),
        ("0.0.0.0:2101", "2:1", "every network"),
        ("[::]:2101", "2:1", "every network"),
        ("  Node1:2101", "2:3", "process 0 has this address"),
        ("a:1 b:1", "2:5", "more follows"),
    ] {
        let error = read(format!("node1:2101\n{line}\n")).unwrap_err();
        assert!(
            error.contains(&format!("hosts.txt:{place}")) && error.contains(cause),
            "{error}"
        );
    }
    assert!(read("# nobody\n").unwrap_err().contains("no address"));
}
