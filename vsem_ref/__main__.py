from vsem_ref.cli.main import main

raise SystemExit(main())
