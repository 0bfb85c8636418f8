codemod "google-6" {
}
