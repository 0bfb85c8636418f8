codemod "google-7" {
}
