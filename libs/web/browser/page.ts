// The back button may bring a page back from memory, with what has been hidden or signed out of since.
addEventListener('pageshow', ({ persisted }) => persisted && location.reload());
