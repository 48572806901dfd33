# Files that cannot be read as YAML. Each stops the check.
format: 1
trials:
	solo: {game: fortress}  ### indented with a tab
=====
trials:
  solo:
  	game: fortress  ### indented with a tab
=====
title: “Does it help?”  ### “ is a curly quote
instructions:
  rules: {text: ‘Shoot, then turn’}  ### ‘ is a curly quote
=====
title: Partners: do they help?  ### put text that holds a colon in quotes
=====
seats: [a, b  ### not valid YAML
=====
title: "Partners  ### not valid YAML
=====
text: ![](ship.png)  ### put text that starts with ! in quotes
=====
- format: 1  ### a study file must be a mapping
=====
# A later format may have any keys.
format: 2  ### this file has format 2, and this program reads up to 1
waves: 3
