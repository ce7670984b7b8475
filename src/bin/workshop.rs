//! The `workshop` program, which makes the engine's assets. See docs/training.md.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    inarow::workshop()
}
