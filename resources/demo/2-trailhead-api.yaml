# An invented project. Times are in days before today; `due` is in days from today.
name: trailhead-api
cards:
  - title: Import routes from GPX files
    code: GPX
    tags: [import]
    priority: mid
    origin: Everyone who signs up has years of hikes in some other app.
    subtasks: [Parse tracks and waypoints, Simplify long tracks, Refuse files over 20 MB]
    files: [internal/gpx/parse.go, internal/routes/simplify.go]
    ships:
      - { on: 32, writeup: "Files are parsed as a stream, and tracks are simplified to within 3 m." }
      - { on: 18, bug: A pause in the recording draws a straight line across the valley, writeup: "Each track segment is now kept apart, and gaps add nothing to the distance." }
  - { title: Find routes near a point, code: NEAR, tags: [api], files: [internal/routes/search.go], ships: [{ on: 28, writeup: "`GET /routes?near=` uses a spatial index and answers in 12 ms over 400,000 routes." }] }
  - { title: Limit requests per API key, tags: [api], priority: critical, files: [internal/http/limit.go], ships: [{ on: 25, writeup: "A token bucket allows 600 requests a minute, and a refusal says when to retry." }] }
  - { title: Smooth the elevation profile, related: GPX, tags: [import], files: [internal/routes/simplify.go, internal/routes/elevation.go], ships: [{ on: 21, writeup: "Heights come from the terrain model, since phones overstated the climb by a fifth." }] }
  - { title: Page with cursors, related: NEAR, tags: [api], files: [internal/routes/search.go], ships: [{ on: 14, writeup: "New routes no longer shift the pages. Offsets work until the next major version." }] }
  - { title: Publish the OpenAPI description, tags: [docs], files: [api/openapi.yaml], ships: [{ on: 10, writeup: "It is generated from the handlers, and the build fails when it is out of date." }] }
  - { title: Hide the start of private routes, tags: [privacy], priority: critical, origin: A shared route should not show where I live., files: [internal/routes/share.go], ships: [{ on: 7, writeup: "The first and last few hundred metres are cut, by a random amount for each route." }] }
  - { title: Test restoring last night's backup, tags: [infra], files: [ops/restore.sh], ships: [{ on: 3, writeup: "A weekly job restores into an empty database and compares the row counts." }] }
  - { title: Compress route geometry, tags: [perf], files: [internal/routes/encode.go], ships: [{ on: 0, writeup: "Encoded polylines make the median response six times smaller." }] }
  - { title: Report closed trails, column: review, added: 4, tags: [api], due: 1, subtasks: [Accept a report, Expire it after two weeks], files: [internal/reports/closure.go] }
  - { title: Upgrade to Postgres 17, column: backlog, added: 20, tags: [infra], due: 12 }
  - { title: Export everything a user has stored, column: task, added: 6, tags: [privacy], priority: mid, due: 6 }
  - { title: Estimate walking time from a user's own pace, column: ideas, added: 9 }
agents:
  - client: gemini
    jobs:
      - { title: Download maps for offline use, tags: [api], priority: mid, due: 4, origin: There is no signal on half of these trails., subtasks: [List the tiles along a route, Pack them into one file, Resume a broken download, Document the endpoint, Add a size limit], files: [internal/tiles/bundle.go], writeup: "One request gives every tile within 2 km of the route, and can be resumed." }
      - { title: Add the weather along a route, tags: [api], subtasks: [Sample every 5 km, Cache forecasts for an hour, Warn of storms], files: [internal/weather/forecast.go], asks: { kind: question, message: "Should wind speed be in km/h or follow the user's units?" }, writeup: "Each forecast is for the hour at which the walker should reach that point." }
