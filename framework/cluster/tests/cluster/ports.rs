//! Loopback addresses for the processes of one test.

use std::net::TcpListener;
use std::sync::Mutex;

/// Addresses that are free, and that no other test here has been given.
pub(crate) fn free_addresses(count: usize) -> Vec<String> {
    static GIVEN: Mutex<Vec<String>> = Mutex::new(Vec::new());
    let mut given = GIVEN.lock().unwrap();
    let known = given.len();
    while given.len() < known + count {
        let address = TcpListener::bind("127.0.0.1:0")
            .unwrap()
            .local_addr()
            .unwrap()
            .to_string();
        if !given.contains(&address) {
            given.push(address);
        }
    }
    given[known..].to_vec()
}
