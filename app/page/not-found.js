// Some mail filters write a link's # as %23, and a static host then answers with 404.html.

const [pagePath, ...invitation] = location.pathname.split("%23");
if (invitation.length > 0) location.replace(`${location.origin}${pagePath}#${invitation.join("%23")}`);
