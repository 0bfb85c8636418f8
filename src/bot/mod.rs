//! Pull requests across many repositories.
