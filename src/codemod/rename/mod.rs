//! `tfmod rename`.
