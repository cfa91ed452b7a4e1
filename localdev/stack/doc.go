package main

// What is read from the template
//
// Functions, routes, variables, roles, the table, its stream and the recurring sweep
// all come from template.yaml. A function's code is the folder named after its
// logical id: CreateSessionFunction is functions/create-session. The stack refuses to
// start if those resources use an intrinsic function, event or policy that it cannot
// evaluate, or if a function would be given a URL that is not on loopback.
//
// In a module with games of its own, `go tool stack` builds that module's functions/.
// It reads the template of the Parlor that the module requires, unless the module has one.
//
// PARLOR_OPERATOR_KEY, PARLOR_ACCESS, PARLOR_LIMITS and PARLOR_WEBHOOKS set the
// parameters of those names. Limits are on unless set, and PARLOR_WEBHOOKS=any allows a
// receiver on your own computer. The first run installs Lambda's emulator and dynalite
// into your cache folder.
//
// How each part compares with AWS
//
//   - The functions are the real bootstrap binaries, with the same build flags, but built
//     for your processor.
//   - Lambda is AWS's Runtime Interface Emulator, in a pool that grows on demand. It has one
//     request a process, cold starts, Timeout, reserved and account concurrency, and 6 MB each
//     way. Asynchronous events wait out throttles and are retried as the template says, but
//     seconds apart, not minutes. There is no limit on memory or CPU, and idle processes are
//     neither frozen nor retired.
//   - The HTTP API sends payload 2.0, with a decoded path, lower-case comma-joined headers and
//     base64 bodies. It has CORS, the 30 seconds, and its own 413, 500 and 503. It has no TLS,
//     throttling or access log.
//   - The WebSocket API is on a port that /api/push gives. It has 32 KB frames and 128 KB
//     messages of text only, cuts after 10 idle minutes and 2 hours, its own {"message"} frames,
//     and signed posts with 410 and 413. It has no TLS or throttling, and only $default.
//   - DynamoDB is dynalite, in memory, with conditions, indexes and paging. It has no
//     transactions, throttling or TTL, and its indexes do not lag.
//   - The stream is made from the functions' writes. It has four shards, polled four times a
//     second, and the template's filter, batches, retries, bisecting and record age. It has no
//     lag of its own, its shards never split, and its filters know only exact texts and prefixes.
//   - The Scheduler checks a schedule's name, at() time, group and conflicts. It fires on the
//     second, and not up to a minute late.
//   - The failure queue and CloudWatch are lines in the terminal, with no metrics or alarms.
//   - IAM is not enforced. The tests give every process its own dummy access key, record its
//     calls through a proxy, and compare them with its role's actions, resources and conditions.
//     Grants that Lambda itself uses are checked against the template's stream and failure
//     destinations, and those for logs are left out.
//
// Tests
//
// Besides what docs/develop/testing.md lists, they show that each function serves only its
// own routes, that a wait ends before its invocation's deadline and by MaxWaitSeconds, that a
// hanging webhook delays nobody else, that only commits invoke the notifier, that a batch which
// always fails ends in the failure queue, and that the template and the store define one table.
//
// To write another, start from localdev/internal/lambdastack. It can record invocations, delay
// or fail calls to AWS, lose schedules, stream records and frames, cut sockets, and kill a
// function in the middle of a request.
