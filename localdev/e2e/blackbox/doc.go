// Package blackbox tests Parlor from outside. It knows a base URL and plain
// JSON, and imports none of the product, so one suite holds every way of
// running the API to the same contract.
//
// By default the tests build the parlor command and serve from a temporary
// SQLite file. These variables point them at another server, whose access must
// be open:
//
//	PARLOR_TEST_URL           its base URL
//	PARLOR_TEST_OPERATOR_KEY  its operator key
//	PARLOR_TEST_LAMBDA=1      it is the Lambda functions, which answer a
//	                          spectator's wait at once and sweep late
//
// That server may be slow and shared, and its lists may lag. So a test makes
// its own tables, and never counts on an answer coming quickly.
package blackbox
