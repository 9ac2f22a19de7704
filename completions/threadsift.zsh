#compdef threadsift
compadd -- ${(f)"$($words[1] __complete "${(@)words[2,CURRENT]}")"} || _files
