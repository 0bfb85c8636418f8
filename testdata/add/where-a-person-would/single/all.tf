resource "acme_server" "a" {
	size = 1
}
