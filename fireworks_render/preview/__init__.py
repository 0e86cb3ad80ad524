"""`fwrender preview`: a page on this machine for filling in, watching and downloading a card.

`server` speaks HTTP and `routes` answers the page. A `Project` turns the page's `Choices` into a
`CardOrder`, from which the picture, the download and the copied command all come.
"""
