//! What one client may take of the service.

#[expect(dead_code, reason = "the limiter is to come")]
mod settings;

pub use settings::{Cap, Limits};
