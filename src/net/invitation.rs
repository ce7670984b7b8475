//! `ADDRESS:PORT/CODE`.

use std::{fmt, net::SocketAddr, str::FromStr};

use data_encoding::{Encoding, Specification};

use crate::text::excerpt;

/// A host name or an IP address, and a port.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    /// Without brackets. `*` stands for every address of this machine.
    pub host: String,
    pub port: u16,
}

/// 80 random bits, written as four groups of four that are easy to read out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Code([u8; 10]);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invitation {
    pub address: Address,
    pub code: Code,
}

impl Code {
    pub fn random() -> Code {
        Code(rand::random())
    }

    /// Noise wants 32 bytes, and hashes them itself.
    pub(super) fn key(self) -> [u8; 32] {
        std::array::from_fn(|index| self.0.get(index).copied().unwrap_or(0))
    }
}

/// Crockford's base 32: it has no I, L, O or U, and reads the first three as digits.
fn alphabet() -> Encoding {
    let mut alphabet = Specification::new();
    alphabet.symbols.push_str("0123456789ABCDEFGHJKMNPQRSTVWXYZ");
    alphabet.translate.from.push_str("ILO");
    alphabet.translate.to.push_str("110");
    alphabet.encoding().expect("the alphabet is fixed")
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letters = alphabet().encode(&self.0);
        f.write_str(&[0, 4, 8, 12].map(|start| &letters[start..start + 4]).join("-"))
    }
}

impl fmt::Debug for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Code(…)")
    }
}

impl FromStr for Code {
    type Err = String;

    fn from_str(text: &str) -> Result<Code, String> {
        let letters: String = text.to_uppercase().chars().filter(|c| c.is_alphanumeric()).collect();
        let bytes =
            alphabet().decode(letters.as_bytes()).ok().and_then(|bytes| bytes.try_into().ok());
        bytes.map(Code).ok_or_else(|| match letters.chars().count() {
            16 => "the code has a letter that no code has: check it against the host's screen".to_owned(),
            count => format!("the code has {count} letters and digits, not 16: check it against the host's screen"),
        })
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
        let address = text.trim().rsplit_once(':').and_then(|(host, port)| {
            let bracketed = host.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
            let host = bracketed.or(Some(host).filter(|host| !host.contains(':')))?;
            let is_plain = host.chars().all(|c| c.is_ascii_alphanumeric() || ".-_:%".contains(c));
            (host == "*" || is_plain && (1..=253).contains(&host.len())).then_some(())?;
            Some(Address { host: host.to_owned(), port: port.parse().ok()? })
        });
        address.ok_or_else(|| {
            format!("\"{}\" is not an address and a port: write one such as 192.168.1.5:7373 or [::1]:7373", excerpt(text))
        })
    }
}

impl fmt::Display for Invitation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.address, self.code)
    }
}

impl FromStr for Invitation {
    type Err = String;

    /// It also takes the whole line that the host shows.
    fn from_str(text: &str) -> Result<Invitation, String> {
        let text = text.rsplit_once("inarow join").map_or(text, |(_, rest)| rest);
        let text = text.trim().trim_matches(['\'', '"', '`']);
        let (address, code) = text
            .split_once('/')
            .ok_or("an invitation is ADDRESS:PORT/CODE: copy all of it from the host's screen")?;
        Ok(Invitation { address: address.parse()?, code: code.parse()? })
    }
}
