"""The API's types, and nothing else. They import no library of the server's, so clients can use them."""
