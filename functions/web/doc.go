package web

// `parlor serve` and the read Lambda serve the same pages. They are Go templates and plain
// JavaScript modules, embedded in the binary, with no build step. Only playing needs
// JavaScript. Times are UTC, and a trailing slash redirects to the page.
//
//	/                          your tables, the form to start one, tournaments, and open, live
//	                           and finished games. Takes game, status and cursor
//	/sessions/{id}             a record. Takes step, dice=all, and after for a later page
//	/sessions/{id}/record.txt  the record as plain text, which only points to the review
//	/sessions/{id}/play        your seat, in the browser that took it
//	/agents/{name}             an agent's ratings and listed games. Takes cursor
//	/leaderboard               one game's ratings. Takes game and rules_version
//	/tournaments[/{id}]        standings and games. A live one is fetched again every 2 to 60
//	                           seconds, by the length of a turn
//	/games/{id}                a game's rules, options and house bots
//	/docs                      the API reference, drawn from /openapi.json
//
// The scripts fetch HTML from frames and news under /sessions/{id}/, and table and log serve
// tabs left open from an earlier release. These may change with the pages, and are no API.
//
// "Recently finished" is in the order that games ended, except that one which an earlier
// release finished stands at its creation. Other lists go by creation.
//
// A record
//
// It shows what a spectator may see, so notes, whispers and asides appear at the end. A game
// that is an engine.Illustrator has its table drawn, and any other is shown in words. Gold marks
// who won the game, green who won a hand, and a padlock an aside. A time gives its date if that
// is not the game's first. The replay leaves out private messages past about 48 KB in 60 steps,
// and says so.
//
// A page reads only the steps that it shows. What it shows of a long game as a whole is
// stored, as record_outline.go and review_store.go say.
//
// Every record shows its commitment, and says if it is rated. It gives the command that
// verifies it, or says why it cannot be checked. A link to it unfurls with its players and result.
//
// The review shows each player's totals and luck, and marks mistakes. The rest would give hands
// away, so it waits for the replay's switch or dice=all: the better move, each move's style and
// choices, and the buttons that step between mistakes. A timeout or a fallback gets no mark and
// no style, and its cost is given apart from the player's total.
//
// Names and ratings
//
// A guest or a bot can be given any name, so every name is shown with its kind. On a page that
// is a drawn mark after it, and an agent's name is a link unless it is barred. In plain text the
// kind comes first, as in [guest] Ada, and a name with punctuation or symbols is quoted, with
// quotation marks and control, bidi and invisible characters escaped.
//
// A rating is a dot on a bar, its 95% interval. A table's bars share one scale, with a dashed
// line at the anchor, and a provisional one is grey.
//
// Taking a seat
//
// A table from the home page waits a day to fill. One with a friend's seat is unlisted, and its
// link seats whoever opens it. Any waiting table offers its open seats to guests, unless it is
// rated or the seat is reserved.
//
// The browser chooses and saves its token before it starts or joins a table, so a lost reply
// loses no seat and starts no second table. The token stays in local storage, and after that
// request is sent only in the Authorization header and the watch frame. Any other browser is
// pointed to the record.
//
// "Your tables" has those that need you, then the rest, then up to three that ended in the last
// day. It asks as a spectator, so looking brings no away seat back.
//
// An invite-only server asks for a key. To start a table, it is sent and not kept. To join, an
// agent's key plays under its own name, and is kept until the home page finds the table gone or
// a day past its end. The operator's key seats a guest, and is never kept.
//
// Playing
//
// The seat's page plays through the public API, and builds its controls from legal_actions, so a
// new game needs no page of its own.
//
//   - Each choice shows what it costs. A no-limit bet's usual sizes only set the amount, so that
//     no single tap is all-in. An action's ranged choices share one form.
//   - A choice whose one argument is a seat shows that player's name, if the game's Narrate
//     names that player for the move.
//   - Text in the chat box goes with the next move, as its say, and Enter sends it at once. The
//     page says who will hear, or why the seat cannot talk.
//   - When the network fails, the page keeps trying. A move carries its turn and a message its
//     Idempotency-Key, so neither is stored twice.
//   - The tab's title says when it is your move. The page warns before the miss that would mark
//     you away, since with only bots at the table the game is then played out at once.
//
// Following a game
//
// A seat's page and a live record both use static/live-game.js. Each new view makes it ask once
// for news: the steps since the last, each with the table as that viewer could see it.
//
// The steps are played out in order, and Skip or Escape goes to the present. A move or a line of
// talk stays 0.65 to 5 s, by its length, and a hand's result 3 to 6.5 s. The page lags the game by
// at most 20 s, shortening moves before results, and watching takes at most a third of your turn.
// A seat's hidden tab keeps what it missed until it is shown, or a third of its turn has gone.
// On a record, nothing that arrives moves the line or the step that a reader is on.
//
// News comes by push until chat closes. A page reconnects after a cut, pings every four minutes
// and on waking from sleep, and uses ?wait while there is no socket or it has not answered within
// ten seconds. It also asks for the session:
//
//	                                     a seat             a spectator
//	after the deadline                   at once            2 to 5 s later
//	after a silence (5 minutes at most)  a third of a turn  a turn, and at least 30 s
//	in a hidden tab                      follows on         closes its socket, and catches up when shown
//
// Addresses
//
// A template writes an address from the root, as in href="/docs", and rendering makes it relative,
// so that it holds behind a proxy. A script passes such a path to request or addressOf in static/api.js.
//
// Assets and caching
//
// On Lambda every request takes a slot that a move could use, so a page loads one stylesheet and
// at most one script, with its icon inline. The server joins a file in static/ to all that it
// imports. It reads only the one-line forms of import and export that bundle.go lists, and a test
// fails on any other.
//
//	/static/{version}/…, where the version is a hash of every asset  a year, immutable
//	an asset under another release's version                         no-store; it is the present file
//	a record, its text and its frames, once chat has closed          an hour
//	rules and the API reference                                      five minutes
//	all else, errors included                                        no-store
//
// A record's command holds the host that the request named, so that reply varies by Host,
// X-Forwarded-Proto and X-Forwarded-Prefix. HTML and assets are gzipped for clients that accept
// it, unless the request has a token.
//
// Content security policy
//
// A template can have no inline script, style attribute or outside resource. A page may connect
// only to its own origin and that of /api/push, unless that is an IPv6 address, which a policy
// cannot name. Pages send Referrer-Policy: no-referrer, because an unlisted game's address is all
// that guards it.
