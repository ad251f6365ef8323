from factorscope.cli.main import main

main()
