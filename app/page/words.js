// What the page says while the game is not there to say it.

const en = {
  loading: "Loading the game…",
  notLoaded: "The game could not be loaded. Check your connection, and that the room is still open.",
  oldBrowser: "This browser cannot run the game. Update it, or open the link in another one.",
  noWebGl: "The game needs WebGL, which is switched off or missing here. Open the link in another browser.",
  noStorage: "The game must be able to save your moves. Allow this site to store data, or leave private browsing.",
  lockdown:
    "Lockdown Mode keeps the game from running. In Safari’s page menu, open Website Settings and turn Lockdown Mode off for this site.",
  storageLost:
    "The browser’s storage has stopped answering. What was played is saved: try again, or close the browser and open it again.",
  noPicture: "The browser has dropped the game’s picture. The game comes back as soon as its page can be reached.",
  updating: "Updating the game…",
  otherTab: "Cavalcade is now open in another tab.",
  crashed: "The game stopped on an internal error. What was played is saved.",
  again: "Try again",
  playHere: "Play here",
};

/** @type {Record<string, typeof en>} */
const languages = {
  en,
  fr: {
    loading: "Chargement du jeu…",
    notLoaded: "Le jeu n’a pas pu être chargé. Vérifiez votre connexion, et que le salon est toujours ouvert.",
    oldBrowser: "Ce navigateur ne peut pas lancer le jeu. Mettez-le à jour, ou ouvrez le lien dans un autre.",
    noWebGl: "Le jeu a besoin de WebGL, désactivé ou absent ici. Ouvrez le lien dans un autre navigateur.",
    noStorage:
      "Le jeu doit pouvoir enregistrer vos coups. Autorisez ce site à stocker des données, ou quittez la navigation privée.",
    lockdown:
      "Le mode Isolement empêche le jeu de démarrer. Dans le menu de la page de Safari, ouvrez Réglages du site web et désactivez le mode Isolement pour ce site.",
    storageLost:
      "Le stockage du navigateur ne répond plus. Ce qui a été joué est enregistré : réessayez, ou fermez le navigateur et rouvrez-le.",
    noPicture: "Le navigateur a perdu l’image du jeu. Le jeu reviendra dès que sa page sera joignable.",
    updating: "Mise à jour du jeu…",
    otherTab: "Cavalcade est maintenant ouvert dans un autre onglet.",
    crashed: "Le jeu s’est arrêté sur une erreur interne. Ce qui a été joué est enregistré.",
    again: "Réessayer",
    playHere: "Jouer ici",
  },
  vi: {
    loading: "Đang tải trò chơi…",
    notLoaded: "Không tải được trò chơi. Hãy kiểm tra kết nối và xem phòng còn mở không.",
    oldBrowser: "Trình duyệt này không chạy được trò chơi. Hãy cập nhật, hoặc mở liên kết bằng trình duyệt khác.",
    noWebGl: "Trò chơi cần WebGL, nhưng ở đây WebGL bị tắt hoặc không có. Hãy mở liên kết bằng trình duyệt khác.",
    noStorage: "Trò chơi cần lưu các nước đi của bạn. Hãy cho phép trang này lưu dữ liệu, hoặc thoát chế độ ẩn danh.",
    lockdown:
      "Chế độ phong tỏa không cho trò chơi chạy. Trong menu trang của Safari, hãy mở Cài đặt trang web và tắt Chế độ phong tỏa cho trang này.",
    storageLost:
      "Bộ nhớ của trình duyệt không còn trả lời. Phần đã chơi vẫn được lưu: hãy thử lại, hoặc đóng rồi mở lại trình duyệt.",
    noPicture: "Trình duyệt đã làm mất hình của trò chơi. Trò chơi sẽ trở lại ngay khi kết nối được với trang.",
    updating: "Đang cập nhật trò chơi…",
    otherTab: "Cavalcade hiện đang mở trong một thẻ khác.",
    crashed: "Trò chơi đã dừng vì lỗi nội bộ. Phần đã chơi vẫn được lưu.",
    again: "Thử lại",
    playHere: "Chơi ở đây",
  },
};

const language = navigator.languages.map((tag) => tag.slice(0, 2)).find((tag) => tag in languages) ?? "en";
const words = languages[language];
