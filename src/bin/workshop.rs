//! Makes the engine's assets. See docs/engine.md.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    inarow::workshop()
}
