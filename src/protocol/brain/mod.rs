//! `master` as a brain in the Gomocup protocol, for gomoku interfaces and
//! tournament managers: <https://plastovicka.github.io/protocl2en.htm>.

mod commands;
mod info;
mod request;
mod server;
mod stones;
#[cfg(test)]
mod tests;
mod thinking;

pub use server::serve;
