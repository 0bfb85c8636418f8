//! `tfmod ignore`.
