//! The invitation that a host gives to a guest, written as `ADDRESS:PORT/CODE`.

use std::{fmt, net::SocketAddr, str::FromStr};

use data_encoding::{Encoding, Specification};

use crate::text::excerpt;

/// The limit that DNS sets on a name.
const LONGEST_HOST_NAME: usize = 253;

/// A host name or an IP address, and a port.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    /// The name or the IP address, without brackets. `*` stands for every address of this machine.
    pub host: String,
    pub port: u16,
}

/// The shared secret: 80 random bits, written as four groups of four that are easy to read out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct InviteCode([u8; 10]);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invitation {
    pub address: Address,
    pub code: InviteCode,
}

impl InviteCode {
    pub fn random() -> InviteCode {
        InviteCode(rand::random())
    }

    /// The pre-shared key: the code, padded with zeros to the 32 bytes that Noise wants. Noise
    /// hashes the key itself.
    pub(super) fn key(self) -> [u8; 32] {
        let mut key = [0; 32];
        key[..self.0.len()].copy_from_slice(&self.0);
        key
    }
}

/// Crockford's base 32, which has no I, L, O or U. It reads I and L as 1, and O as 0.
fn alphabet() -> Encoding {
    let mut alphabet = Specification::new();
    alphabet.symbols.push_str("0123456789ABCDEFGHJKMNPQRSTVWXYZ");
    alphabet.translate.from.push_str("ILO");
    alphabet.translate.to.push_str("110");
    alphabet.encoding().expect("the alphabet is fixed")
}

impl fmt::Display for InviteCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letters = alphabet().encode(&self.0);
        f.write_str(&[0, 4, 8, 12].map(|start| &letters[start..start + 4]).join("-"))
    }
}

/// Hides the code, since it is a secret.
impl fmt::Debug for InviteCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("InviteCode(…)")
    }
}

impl FromStr for InviteCode {
    type Err = String;

    fn from_str(text: &str) -> Result<InviteCode, String> {
        let letters: String = text.to_uppercase().chars().filter(|c| c.is_alphanumeric()).collect();
        if let Ok(bytes) = alphabet().decode(letters.as_bytes())
            && let Ok(bytes) = bytes.try_into()
        {
            return Ok(InviteCode(bytes));
        }
        let fault = match letters.chars().count() {
            16 => "a letter that no code has".to_owned(),
            count => format!("{count} letters and digits, not 16"),
        };
        Err(format!("the code has {fault}: check it against the host's screen"))
    }
}

impl From<SocketAddr> for Address {
    fn from(socket: SocketAddr) -> Address {
        Address { host: socket.ip().to_string(), port: socket.port() }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Address { host, port } = self;
        if host.contains(':') { write!(f, "[{host}]:{port}") } else { write!(f, "{host}:{port}") }
    }
}

impl FromStr for Address {
    type Err = String;

    fn from_str(text: &str) -> Result<Address, String> {
        parse_address(text).ok_or_else(|| {
            format!("\"{}\" is not an address and a port: write one such as 192.168.1.5:7373 or [::1]:7373", excerpt(text))
        })
    }
}

fn parse_address(text: &str) -> Option<Address> {
    let (host, port) = text.trim().rsplit_once(':')?;
    let host = match host.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
        Some(bracketed) => bracketed,
        // An IPv6 address must be in brackets.
        None if host.contains(':') => return None,
        None => host,
    };
    let is_name_or_ip = (1..=LONGEST_HOST_NAME).contains(&host.len())
        && host.chars().all(|c| c.is_ascii_alphanumeric() || ".-_:%".contains(c));
    if host != "*" && !is_name_or_ip {
        return None;
    }
    Some(Address { host: host.to_owned(), port: port.parse().ok()? })
}

impl fmt::Display for Invitation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.address, self.code)
    }
}

impl FromStr for Invitation {
    type Err = String;

    /// Reads an invitation, either alone or in the whole command line that the host shows.
    fn from_str(text: &str) -> Result<Invitation, String> {
        let text = text.rsplit_once("inarow join").map_or(text, |(_, rest)| rest);
        let text = text.trim().trim_matches(['\'', '"', '`']);
        let (address, code) = text
            .split_once('/')
            .ok_or("an invitation is ADDRESS:PORT/CODE: copy all of it from the host's screen")?;
        Ok(Invitation { address: address.parse()?, code: code.parse()? })
    }
}
