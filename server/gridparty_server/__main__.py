from gridparty_server.cli import main

raise SystemExit(main())
