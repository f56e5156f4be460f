//! UPnP, against just enough of a router's side of it. The test runs itself again on the lab's
//! router to be that side.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream, UdpSocket};
use std::process::Command;
use std::{env, io, thread};

use cavalcade_tests::{
    Lab, MeetingPoint, Player, Process, Router, finish_together, is_inside_lab, play_once_direct,
};

/// The router's inner and outer addresses, when this process is to serve as it.
const AS_ROUTER: &str = "CAVALCADE_TEST_AS_ROUTER";
const SERVICE: &str = "urn:schemas-upnp-org:service:WANIPConnection:1";
const MAPPING_FIELDS: [&str; 4] = [
    "NewProtocol",
    "NewExternalPort",
    "NewInternalClient",
    "NewInternalPort",
];

#[test]
fn a_host_whose_router_maps_a_port_is_reached_directly() {
    if is_inside_lab() {
        let addresses = env::var(AS_ROUTER).unwrap();
        let (inner, outer) = addresses.split_once(' ').unwrap();
        return serve(inner.parse().unwrap(), outer).unwrap();
    }
    let Some(mut lab) = Lab::new() else { return };
    let point = MeetingPoint::ours(&lab.public(), "");
    let guest = Player::meeting_at(&point, &lab.behind(Router::RandomPorts));
    let home = lab.behind(Router::Mappable);
    let inner = Ipv4Addr::from_bits(home.address().to_bits() - 1);
    let mut command = lab.last_router().this_test();
    command.env(
        AS_ROUTER,
        format!("{inner} {}", lab.last_router().address()),
    );
    let mut router = Process::spawn(&mut command);
    router.wait_for_error("ready");

    let host = Player::meeting_at(&point, &home);
    finish_together(&mut play_once_direct(&host, &guest, || {
        router.wait_for_error("dnat")
    }));
}

fn serve(inner: Ipv4Addr, outer: &str) -> io::Result<()> {
    let web = TcpListener::bind((inner, 5000))?;
    let searches = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 1900))?;
    searches.join_multicast_v4(&Ipv4Addr::new(239, 255, 255, 250), &inner)?;
    thread::spawn(move || -> io::Result<()> {
        let answer = format!("HTTP/1.1 200 OK\r\nLOCATION: http://{inner}:5000/device\r\n\r\n");
        loop {
            let (_, seeker) = searches.recv_from(&mut [0; 1500])?;
            searches.send_to(answer.as_bytes(), seeker)?;
        }
    });
    eprintln!("ready");
    for stream in web.incoming() {
        let mut stream = stream?;
        let body = answer(&read_request(&stream)?, outer)?;
        let length = body.len();
        write!(
            stream,
            "HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Length: {length}\r\n\r\n{body}"
        )?;
    }
    Ok(())
}

fn read_request(stream: &TcpStream) -> io::Result<String> {
    let (mut reader, mut request) = (BufReader::new(stream), String::new());
    while reader.read_line(&mut request)? > "\r\n".len() {}
    let header = request.to_lowercase();
    let length = header
        .lines()
        .find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
    reader
        .take(length.unwrap_or(0))
        .read_to_string(&mut request)?;
    Ok(request)
}

fn answer(request: &str, outer: &str) -> io::Result<String> {
    let envelope = |body: &str| format!("<Envelope><Body>{body}</Body></Envelope>");
    Ok(if request.starts_with("GET /device") {
        format!(
            "<root><device><serviceList><service><serviceType>{SERVICE}</serviceType>\
             <SCPDURL>/actions</SCPDURL><controlURL>/control</controlURL>\
             </service></serviceList></device></root>"
        )
    } else if request.starts_with("GET /actions") {
        let argument =
            |name| format!("<argument><name>{name}</name><direction>in</direction></argument>");
        format!(
            "<scpd><actionList><action><name>AddPortMapping</name>\
             <argumentList>{}</argumentList></action></actionList></scpd>",
            MAPPING_FIELDS.map(argument).concat()
        )
    } else if request.contains("#AddPortMapping") {
        let field = |name| {
            let after = request
                .split_once(&format!("<{name}>"))
                .map_or("", |(_, after)| after);
            after.split('<').next().unwrap_or_default().to_lowercase()
        };
        let [protocol, port, client, inner_port] = MAPPING_FIELDS.map(field);
        let rule = format!("iifname eth0 {protocol} dport {port} dnat to {client}:{inner_port}");
        Command::new("nft")
            .arg(format!("add rule ip nat mapped {rule}"))
            .status()?;
        eprintln!("{rule}");
        envelope("<AddPortMappingResponse/>")
    } else {
        let address = format!("<NewExternalIPAddress>{outer}</NewExternalIPAddress>");
        envelope(&format!(
            "<GetExternalIPAddressResponse>{address}</GetExternalIPAddressResponse>"
        ))
    })
}
