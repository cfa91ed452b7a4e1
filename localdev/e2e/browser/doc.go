// Package browser tests the pages in headless Chromium, against a real server.
//
// It finds the browser on PATH, or at $PARLOR_CHROMIUM. With $PARLOR_SCREENSHOTS
// set to a folder, the tests leave pictures of the pages there.
package browser
