// Package browser tests the pages in headless Chromium, against a real server.
//
// It finds the browser at $PARLOR_CHROMIUM or on PATH, where it prefers
// chromium-headless-shell, which is faster. With $PARLOR_SCREENSHOTS
// set to a folder, the tests leave pictures of the pages there. TestTwoFriends…
// runs against the server at $PARLOR_TEST_URL, if that is set.
package browser
