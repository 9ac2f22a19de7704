complete -c threadsift -a '(threadsift __complete (commandline -opc)[2..] (commandline -ct | string collect -a))'
