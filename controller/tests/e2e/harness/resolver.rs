//! A DNS server on loopback.

use std::net::{SocketAddr, UdpSocket};
use std::thread;

const MOST_REQUESTS: usize = 20;

/// It listens on 127.0.0.2, and says that every name is 127.0.0.1.
pub(crate) fn resolver() -> SocketAddr {
    let socket = UdpSocket::bind("127.0.0.2:0").unwrap();
    let address = socket.local_addr().unwrap();
    thread::spawn(move || {
        for _ in 0..MOST_REQUESTS {
            let mut message = vec![0; 512];
            let (length, from) = socket.recv_from(&mut message).unwrap();
            message.truncate(length);
            (message[2], message[7]) = (message[2] | 0x80, 1);
            message.extend(b"\xc0\x0c\0\x01\0\x01\0\0\0\x3c\0\x04\x7f\0\0\x01");
            socket.send_to(&message, from).unwrap();
        }
    });
    address
}
